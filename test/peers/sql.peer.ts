// Runs the SQL export's cases on real PostgreSQL and Spark. docs/sql.md says how to start it.
import { execFileSync, spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import { afterAll, beforeAll, describe, test } from 'vitest';
import { CASES, expectPredictions, exported, model, NEW_ROWS, NEW_TYPES, TABLE } from '../support/sql';
import { COLUMN_CASES, expectCaseAgrees } from '../support/sql-columns';
import { expectJoinAgrees, JOIN_CASES } from '../support/sql-joins';
import { toCsv } from '../support/tables';

const LARGE = [
  ['a large forest', [model('y', { kind: 'bagging', trees: 150 })]],
  ['a large sum', [model('y', { kind: 'boosting', trees: 5000, maxDepth: 1 })]],
];

function agrees(dialect, run) {
  test.for([...CASES, ...LARGE])('%s', async ([_name, analyses, steps]) => {
    const { text, expected } = await exported(dialect, analyses, steps);
    expectPredictions(await run(text), expected);
  });
  test.for(COLUMN_CASES)('%s', ([_name, given]) => expectCaseAgrees(dialect, run, given));
  test.for(JOIN_CASES)('a lookup of %s', ([_name, given]) => expectJoinAgrees(dialect, run, given));
}

describe('PostgreSQL', () => {
  const name = (text) => `"${text.replaceAll('"', '""')}"`;
  const types = { double: 'float8', string: 'text' };
  const columns = Object.keys(NEW_ROWS).map((column, i) => `${name(column)} ${types[NEW_TYPES[i]] ?? NEW_TYPES[i]}`);
  const load = `CREATE TEMP TABLE ${name(TABLE)} (${columns.join()});
COPY ${name(TABLE)} FROM STDIN (FORMAT csv, HEADER);\n${toCsv(NEW_ROWS)}\\.\n`;
  agrees('postgresql', (text) => {
    const input = `${load}SET jit = off; SELECT json_agg(scored) FROM (${text}) AS scored;`;
    return JSON.parse(execFileSync('psql', ['-XAtq', '-v', 'ON_ERROR_STOP=1'], { input, encoding: 'utf8' }));
  });
});

describe('Spark', () => {
  let spark, answers;
  async function ask(request) {
    spark.stdin.write(`${JSON.stringify(request)}\n`);
    const answer = JSON.parse((await answers.next()).value);
    if (answer.error) throw new Error(answer.error);
    return answer;
  }
  beforeAll(() => {
    spark = spawn('python', ['test/peers/spark.py'], { stdio: ['pipe', 'pipe', 'inherit'] });
    answers = createInterface(spark.stdout)[Symbol.asyncIterator]();
    return ask({ table: TABLE, columns: NEW_ROWS, types: NEW_TYPES });
  });
  afterAll(() => spark.stdin.end());
  agrees('spark', ask);
});
