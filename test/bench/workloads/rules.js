import { basketTable, rulesOf } from '../baskets.js';

export default rulesOf('Rules of 200,000 baskets, 1,000 items, support 0.05%', basketTable(200_000, 1000, 10), 0.0005);
