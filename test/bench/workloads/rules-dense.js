import { basketTable, rulesOf } from '../baskets.js';

export default rulesOf('Rules of 50,000 dense baskets, 100 items, support 2%', basketTable(50_000, 100, 20), 0.02);
