import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import Papa from 'papaparse';
import { button, bytesSavedBy, expect } from './assay';

// A retailer's four files: the study's, or those in the folder ASSAY_RETAIL, such as Northwind's.
const FOLDER = process.env.ASSAY_RETAIL;
export const pathOf = (name) => (FOLDER ? join(FOLDER, `${name}.csv`) : `public/samples/synthetic-${name}.csv`);
export const tableOf = (name) => (FOLDER ? name : `synthetic-${name}`);

const parsed = (text) => Papa.parse(text.toString().trim(), { header: true }).data;
export const [LINES, ORDERS, PRODUCTS] = ['lines', 'orders', 'products'].map((name) =>
  parsed(readFileSync(pathOf(name))),
);
export const DATE = Object.keys(ORDERS[0])[2];

export const productOf = (line) => PRODUCTS.find(({ id, product = id }) => product === line.product);
export const amountOf = (line) => line.quantity * (line.price ?? productOf(line).price);

/** What a user does on the way from those files to one table. */
export function workOn(app, page) {
  const { aside, main, outline } = app;
  const item = (name) => outline.getByRole('button', { name: new RegExp(`^${name}`) });
  const textbox = (name) => aside.getByRole('textbox', { name, exact: true });
  const select = (name) => aside.getByRole('combobox', { name, exact: true });
  async function enter(name, text) {
    await textbox(name).fill(text);
    await textbox(name).press('Enter');
  }
  async function joinWith(table) {
    await app.addStep('Join a table');
    await select('Table').selectOption(table);
    await expect(main.getByRole('heading', { level: 1 })).toHaveText(`Join ${table}`);
    await expect(outline.locator('[aria-current]')).toContainText('Every row had a match');
  }
  async function compute(name, expression) {
    await app.addStep('Compute a column');
    await enter('Name', name);
    await enter('Expression', expression);
    await expect(item(`Compute ${name}`)).toContainText('1 column added');
  }
  async function exported() {
    await button(page, 'Export').click();
    return parsed(await bytesSavedBy(page.getByRole('menuitem', { name: 'Prepared data (CSV)' })));
  }
  /** Opens the files, and gives each line its order, its product and its amount. */
  async function openJoined() {
    await app.open(...['customers', 'lines', 'orders', 'products'].map(pathOf));
    await item('\\S+ \\(main\\)').click();
    await joinWith(tableOf('orders'));
    await joinWith(tableOf('products'));
    await compute('amount', 'price * quantity');
  }
  return { item, select, enter, joinWith, compute, exported, openJoined };
}
