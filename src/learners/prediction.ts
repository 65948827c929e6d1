/** One array for a number, or one array of probabilities for each class. NaN marks a row without a prediction. */
export type Prediction = Float64Array[];
