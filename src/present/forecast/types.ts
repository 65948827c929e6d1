import type { ResultOf } from '../../analyses/analysis';
import type { forecast } from '../../analyses/forecast/forecast';

export type ForecastResult = ResultOf<typeof forecast>;
