export const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

export const sum = (values) => values.reduce((total, value) => total + value, 0);
