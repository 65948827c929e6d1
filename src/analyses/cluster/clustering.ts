import type { Table } from '../../table/table';
import { defineAnalysis } from '../analysis';
import { clusterAttachment } from './attach';
import type { ClusterFit } from './fit';
import { costOf, type ClusterOptions, type ClusterMethod } from './method';
import { reportClusters } from './report';
import { clusterItemsIn } from './items';

interface Front<Options, Input> {
  keywords?: string;
  describe(options: Options): string;
  suggest(table: Table, focus?: string): Input;
  hasProbabilities?: boolean;
}

/** The analysis that runs one method. */
export const clusteringBy = <
  Options extends ClusterOptions,
  Fit extends ClusterFit,
  Details extends { notes?: string[]; view?: object },
  Input,
>(
  method: ClusterMethod<Options, Fit, Details, Input>,
  { keywords, describe, suggest, hasProbabilities = false }: Front<Options, NoInfer<Input>>,
) =>
  defineAnalysis({
    options: method.options,
    group: 'Cluster',
    keywords,
    describe,
    suggest,
    async cost(options, context, shared) {
      return costOf(method, await clusterItemsIn(context, options, context.work), options, shared);
    },
    async run(options, context) {
      const [opening, work] = context.work.split([1, 30]);
      return reportClusters(method, await clusterItemsIn(context, options, opening), options, { ...context, work });
    },
    attachment: clusterAttachment(method, hasProbabilities),
  });
