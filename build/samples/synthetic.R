# Simulates the synthetic samples. Every name and number is made up. Usage: Rscript build/samples/synthetic.R
save <- function(table, name) {
  write.csv(table, sprintf("public/samples/synthetic-%s.csv", name), row.names = FALSE, quote = FALSE, na = "")
}
flag <- function(n, chance) rbinom(n, 1, chance)

# One multiplicative law for all promotions. Rain and the rival's leaflet have no effect.
set.seed(1)
n <- 1500
tier <- sample(3, n, replace = TRUE)
listPrice <- c(1.4, 2.2, 3.4)[tier]
price <- round(listPrice * runif(n, 0.55, 0.98), 2)
promotions <- data.frame(
  date = sort(as.Date("2023-01-02") + 7 * sample(0:103, n, replace = TRUE)),
  brand = c("Budget", "Classic", "Premium")[tier], price, discount = round(1 - price / listPrice, 2),
  days = sample(3:14, n, replace = TRUE),
  display = flag(n, 0.35), leaflet = flag(n, 0.5), rain = flag(n, 0.3), rival_leaflet = flag(n, 0.4)
)
promotions$units <- with(promotions, rpois(n, exp(
  c(1.9, 1.6, 1.2)[tier] + c(-3, -2.2, -1.4)[tier] * log(price / listPrice) + 0.8 * log(days) +
    0.55 * display + 0.3 * leaflet + rnorm(n, sd = 0.55)
)))
promotions$units[sample(n, 3)] <- 0
save(promotions, "promotions")

# Sales are price times demand, which depends on the kind of store alone. Gaps and misspellings are added afterwards.
set.seed(2)
n <- 1500
sold <- expand.grid(item = 1:400, store = 1:10)[sample(4000, n), ]
items <- data.frame(
  weight = round(runif(400, 4.5, 21.5), 1), fat = sample(c("Low Fat", "Regular"), 400, TRUE, c(0.65, 0.35)),
  aisle = sample(c("Bakery", "Canned", "Dairy", "Drinks", "Frozen", "Fruit", "Meat", "Snacks"), 400, TRUE),
  price = round(runif(400, 3, 27), 2)
)[sold$item, ]
kind <- c(1, 1, 2, 2, 2, 2, 2, 2, 3, 4)[sold$store]
stores <- data.frame(
  item_id = sprintf("P%03d", sold$item), store_id = sprintf("S%02d", sold$store), items,
  shelf_share = round(rbeta(n, 1.5, 20), 3),
  store_size = c("Small", NA, "Large", "Medium", "Small", NA, NA, "Small", "Medium", "Medium")[sold$store],
  store_type = c("Corner shop", "Supermarket", "Discounter", "Hypermarket")[kind],
  sales = round(items$price * c(25, 165, 140, 265)[kind] * rgamma(n, 5, 5))
)
stores$weight[runif(n) < 0.17] <- NA
slips <- runif(n) < 0.08
stores$fat[slips] <- ifelse(stores$fat[slips] == "Regular", "reg", sample(c("LF", "low fat"), sum(slips), TRUE))
save(stores, "store-sales")

# Ten drinks lie on a hidden plane. A shopper ranks them by their distance from an ideal drink, with some noise.
set.seed(3)
drinks <- rbind(
  "Cola" = c(-1.1, 0.6), "Cherry cola" = c(-1.3, 0.1), "Diet cola" = c(0.5, 1.1), "Zero cola" = c(0.9, 0.9),
  "Orangeade" = c(-1.1, -0.7), "Lemonade" = c(-0.6, -0.9), "Iced tea" = c(0.2, -0.6), "Tonic" = c(0.8, -0.1),
  "Soda water" = c(1.4, -0.5), "Energy" = c(-0.5, 1.2)
)
ranks <- t(replicate(200, rank(sqrt(colSums((t(drinks) - rnorm(2))^2)) + rnorm(10, sd = 0.25))))
save(as.data.frame(ranks), "brand-rankings")

# Of 500 buyers of the row's drink, how many bought the column's next. Popular drinks draw more, so it is asymmetric.
appeal <- exp(-0.9 * as.matrix(dist(drinks))) %*% diag(runif(10, 0.8, 1.25))
switches <- t(apply(appeal, 1, function(chances) rmultinom(1, 500, chances)))
colnames(switches) <- rownames(drinks)
save(data.frame(brand = rownames(drinks), switches, check.names = FALSE), "brand-switching")

# A coffee merchant's two years, in four tables. Each customer is of one of four hidden kinds, which sets how they were
# won, when and how often they order, and how much. The region has no effect, and some customers never order.
set.seed(4)
products <- data.frame(product = sprintf("P%02d", 1:30), category = rep(c("Coffee", "Tea", "Equipment"), c(15, 10, 5)))
products$price <- round(c(runif(15, 7, 16), runif(10, 4, 9), runif(5, 20, 45)), 1)
kinds <- data.frame(
  share = c(0.2, 0.12, 0.36, 0.32), further_orders = c(13, 3.5, 1.3, 0.9), further_lines = c(0.8, 2, 0.6, 0.6),
  further_units = c(0.4, 8, 0.3, 0.3), first_day = c(0, 250, 480, 0), last_day = c(730, 730, 730, 300),
  row.names = c("regular", "office", "newcomer", "lapsed")
)
channels <- rbind(c(Friend = 5, Search = 4, Voucher = 1), c(3, 6, 1), c(3, 5, 2), c(1, 2, 7))
n <- 400
kind <- sample(4, n, TRUE, kinds$share)
customers <- data.frame(
  customer = sprintf("C%03d", 1:n), region = sample(c("East", "North", "South", "West"), n, TRUE),
  won_by = sapply(kind, function(k) sample(colnames(channels), 1, prob = channels[k, ]))
)
buyer <- rep(1:n, (1 + rpois(n, kinds$further_orders[kind])) * (1 - flag(n, 0.04)))
day <- floor(runif(length(buyer), kinds$first_day[kind[buyer]], kinds$last_day[kind[buyer]] + 1))
buyer <- buyer[order(day)]
orders <- data.frame(
  order = sprintf("N%04d", seq_along(buyer)), customer = customers$customer[buyer],
  date = as.Date("2023-01-01") + sort(day)
)
basket <- lapply(1 + rpois(length(buyer), kinds$further_lines[kind[buyer]]), function(size) {
  sort(sample(30, size, prob = rep(c(6, 4, 1), c(15, 10, 5))))
})
line <- rep(seq_along(buyer), lengths(basket))
lines <- data.frame(
  order = orders$order[line], product = products$product[unlist(basket)],
  quantity = 1 + rpois(length(line), kinds$further_units[kind[buyer[line]]])
)
for (name in c("lines", "orders", "products", "customers")) save(get(name), name)

# A grocer's baskets. Each is some staples and odds and ends, and perhaps the makings of a meal. Milk goes with nothing.
set.seed(5)
staples <- c(
  milk = 0.55, bread = 0.3, eggs = 0.2, bananas = 0.2, butter = 0.1, cheese = 0.14, apples = 0.12, coffee = 0.09,
  onions = 0.08, yogurt = 0.1, crisps = 0.06, chocolate = 0.08, soap = 0.04, rice = 0.04, tea = 0.06, beer = 0.06
)
meals <- list(
  c(pasta = 0.9, `tomato sauce` = 0.75, parmesan = 0.45, basil = 0.25, onions = 0.35),
  c(flour = 0.85, sugar = 0.7, eggs = 0.7, butter = 0.6),
  c(tortillas = 0.85, salsa = 0.7, avocados = 0.5, cheese = 0.5),
  c(bread = 0.9, butter = 0.55, jam = 0.55, tea = 0.3),
  c(beer = 0.8, crisps = 0.7, salsa = 0.25)
)
chances <- c(0.12, 0.07, 0.05, 0.12, 0.07)
rare <- setdiff(names(unlist(meals)), names(staples))
staples <- c(staples, setNames(rep(0.02, length(rare)), rare))
baskets <- lapply(1:1500, function(basket) {
  wanted <- c(staples, unlist(meals[runif(5) < chances]))
  unique(names(wanted)[runif(length(wanted)) < wanted])
})
baskets <- baskets[lengths(baskets) > 0]
save(data.frame(basket = rep(seq_along(baskets), lengths(baskets)), item = unlist(baskets)), "baskets")

# Its customers' comments are made of stock phrases. The unhappy ones mostly speak of the delivery.
praise <- c(
  "the fruit was fresh", "lovely fresh bread", "a friendly driver", "good prices", "the delivery was on time",
  "well packed", "easy to order", "the staff were friendly and helpful"
)
blame <- c(
  "the delivery was late", "the driver was two hours late", "some eggs were broken", "the milk was missing from my order",
  "late again", "the bread was not fresh", "still waiting for a refund", "the prices are too high"
)
happy <- runif(300) < 0.65
comment <- sapply(happy, function(is_happy) {
  text <- paste(sample(c(praise, blame), sample(3, 1), prob = rep(if (is_happy) c(9, 1) else c(1, 5), each = 8)), collapse = sample(c(" and ", "; "), 1))
  paste0(toupper(substr(text, 1, 1)), substring(text, 2), ".")
})
save(data.frame(comment, would_return = ifelse(happy, "yes", "no")), "comments")

# A garden supplier's orders, which stop in the middle of a month. Each department has a season and a growth of its own.
set.seed(5)
days <- seq(as.Date("2020-01-01"), as.Date("2025-03-12"), by = 1)
departments <- data.frame(
  rate = c(1, 0.6, 0.5, 0.25), peak = c(125, 170, 110, 340), swing = c(0.8, 0.7, 0.2, 1.1),
  growth = c(0.1, 0.14, 0.02, 0.06), price = c(180, 420, 150, 200), row.names = c("Plants", "Furniture", "Tools", "Lights")
)
garden <- do.call(rbind, lapply(rownames(departments), function(department) with(departments[department, ], {
  season <- swing * cos(2 * pi * (as.POSIXlt(days)$yday - peak) / 365)
  due <- cumsum(0.6 * rate * exp(season + growth * seq_along(days) / 365) * rgamma(length(days), 1, 1))
  date <- rep(days, diff(c(0, floor(due))))
  data.frame(date, department, amount = round(price * rgamma(length(date), 8, 8)))
})))
save(garden[order(garden$date), ], "garden-orders")

# Its weekly sales of compost answer to the price and a leaflet. The last six weeks are planned, and have no sales yet.
n <- 110
compost <- data.frame(
  week = as.Date("2023-03-13") + 7 * (1:n - 1), price = sample(c(6, 5.5, 4.5), n, TRUE, c(6, 2, 2)), leaflet = flag(n, 0.25)
)
compost[n - 5:0, c("price", "leaflet")] <- cbind(c(6, 6, 4.5, 4.5, 6, 6), c(0, 0, 1, 0, 0, 0))
compost$bags <- round(with(compost, 760 - 80 * price + 110 * leaflet) + arima.sim(list(ar = 0.6), n, sd = 20))
compost$bags[n - 5:0] <- NA
save(compost, "compost")
