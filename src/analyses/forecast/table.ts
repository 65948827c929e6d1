import { requireNewNames } from '../../steps/shared';
import { numberColumn, takeColumn, type Column } from '../../table/column';
import { tableOf } from '../../table/table';
import type { ResultTable } from '../result-table';
import { endOf } from './histories';
import { inputsInForce, type ForecastOptions } from './options';
import { PATH_FIELDS, type Path } from './scores';
import { timeAt } from './spacing';
import { forecastsOf, studyOf } from './study';

export const FORECAST_COLUMNS: Record<keyof Path, string> = {
  mean: 'forecast',
  lower80: 'lower_80',
  upper80: 'upper_80',
  lower95: 'lower_95',
  upper95: 'upper_95',
};

/** A row for each series and each period ahead. */
export const forecastTable: ResultTable<ForecastOptions> = {
  keeps: ({ by, time }) => [...by, time],
  adds: Object.values(FORECAST_COLUMNS),
  reads: (options) => [options.column, ...inputsInForce(options)],
  async make(options, context) {
    const study = await studyOf(options, context);
    const { briefs } = await forecastsOf(study, context);
    const { keys, histories, spacing } = study.set;
    const { horizon } = study.job;
    const seriesOf = new Int32Array(histories.length * horizon).map((_, row) => Math.floor(row / horizon));
    const cells = (valueAt: (series: number, step: number) => number) =>
      Float64Array.from(seriesOf, (series, row) => valueAt(series, row % horizon));
    const time: Column = {
      type: spacing.kind === 'numbers' ? 'number' : 'date',
      name: options.time,
      values: cells((series, step) => timeAt(spacing, endOf(histories[series]) + step)),
    };
    const kept = [...keys.map((key) => takeColumn(key, seriesOf)), time];
    requireNewNames(tableOf(kept, seriesOf.length), forecastTable.adds);
    const made = PATH_FIELDS.map((field) =>
      numberColumn(
        FORECAST_COLUMNS[field],
        cells((series, step) => briefs[series].path[field][step]),
      ),
    );
    return tableOf([...kept, ...made], seriesOf.length);
  },
};
