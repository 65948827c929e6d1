import { salesWorkload } from '../sales.js';

export default {
  title: 'ARIMA, search and backtest, 40 monthly series',
  target: 10,
  ...salesWorkload('arima', 40),
  peer: { name: 'StatsForecast', script: 'forecast.py' },
};
