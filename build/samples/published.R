# Writes the samples that come from R packages. Usage: Rscript build/samples/published.R
save <- function(table, name) write.csv(table, file.path("public/samples", name), row.names = FALSE, quote = FALSE, na = "")

houses <- modeldata::ames[c(
  "Neighborhood", "Bldg_Type", "House_Style", "Overall_Cond", "Year_Built", "Lot_Frontage", "Lot_Area", "Gr_Liv_Area",
  "Total_Bsmt_SF", "Full_Bath", "Bedroom_AbvGr", "Fireplaces", "Garage_Cars", "Central_Air", "Sale_Price"
)]
houses$Lot_Frontage[houses$Lot_Frontage == 0] <- NA
options(scipen = 99)
save(houses, "ames-houses.csv")

cars <- as.data.frame(modeldata::car_prices)
marked <- function(columns) columns[max.col(cars[columns], "first")]
yesNo <- function(flag) ifelse(flag == 1, "yes", "no")
save(with(cars, data.frame(
  Make = marked(c("Buick", "Cadillac", "Chevy", "Pontiac", "Saab", "Saturn")),
  Body = marked(c("convertible", "coupe", "hatchback", "sedan", "wagon")),
  Mileage, Cylinder, Doors, Cruise = yesNo(Cruise), Sound = yesNo(Sound), Leather = yesNo(Leather), Price
)), "used-cars.csv")

save(modeldata::credit_data, "loans.csv")
save(data.frame(State = rownames(USArrests), USArrests), "us-arrests.csv")
save(data.frame(City = labels(eurodist), as.matrix(eurodist), check.names = FALSE), "road-distances.csv")

penguins <- palmerpenguins::penguins[c("species", "bill_length_mm", "bill_depth_mm", "flipper_length_mm", "body_mass_g")]
save(na.omit(penguins), "penguins.csv")
