import { tex, type Guide } from '../../core/guide';

const TEXTBOOK = 'Hyndman and Athanasopoulos (2021). Forecasting: principles and practice, 3rd edition.';

export const forecastGuide: Guide = {
  does: 'It learns the level, trend and season of a series, and carries them forward. Exponential smoothing weighs recent periods most, Theta adds half of the long-run slope, ARIMA models how each value follows from earlier ones, and Croston’s method smooths the sizes of sparse demands and the waits between them. Automatic combines those that suit. A backtest then repeats all of this from earlier dates, and compares the forecasts with what happened.',
  formula: [
    tex`\text{WMAPE} = \frac{\sum |y_t - \hat y_t|}{\sum |y_t|}`,
    tex`\text{MASE} = \frac{\text{mean} \, |y_t - \hat y_t|}{\text{mean} \, |y_s - y_{s-m}|}`,
  ],
  where: tex`$t$ runs over the periods tested and $s$ over those learned from. $\hat y_t$ is the forecast of $y_t$, and a season has $m$ periods.`,
  use: 'For sales, demand or any number that is measured at regular times, best with two seasons of history or more. Add prices and promotions as inputs if they are known ahead.',
  avoid:
    'When the future will differ from the past in a way that no input describes, or for a product with no history.',
  read: 'Plan with the bands, not the line alone. Trust a forecast as far as its backtest beats the seasonal naive one, which repeats the last season, and its 80% intervals held about 80% of the time.',
  sources: [TEXTBOOK, 'Hyndman and Koehler (2006). Another look at measures of forecast accuracy.'],
};

export const seasonsGuide: Guide = {
  does: 'It splits a series into a smooth trend, a season that repeats and a remainder. The classical method takes a moving average and the mean of each place in the season. STL smooths both by loess in turn, so that the season may change slowly.',
  formula: [
    tex`y_t = T_t + S_t + R_t \quad \text{or} \quad y_t = T_t \, S_t \, R_t`,
    tex`r_k = \frac{\sum (y_t - \bar y)(y_{t-k} - \bar y)}{\sum (y_t - \bar y)^2}`,
  ],
  where: tex`$T$, $S$ and $R$ are the trend, the season and the remainder. $r_k$ is the autocorrelation at lag $k$.`,
  use: 'Before forecasting, or to see whether a rise is more than the usual season. Let the season multiply where the swings grow with the level.',
  avoid: 'With few seasons, where noise passes for a season, or for holidays that move, such as Easter.',
  read: 'Compare the scales of the panels. Autocorrelations that fade slowly show a trend, and peaks at multiples of a lag show a season.',
  sources: [
    'Cleveland, Cleveland, McRae and Terpenning (1990). STL: a seasonal-trend decomposition procedure based on loess.',
    TEXTBOOK,
  ],
};
