import { salesWorkload } from '../sales.js';

export default {
  title: 'Automatic forecast and backtest, 10,000 monthly series',
  isLong: true,
  ...salesWorkload('auto', 10_000),
};
