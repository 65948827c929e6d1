/** A file that the page made, from a paste or a sample. The user has no such file on their disk. */
export class MadeFile extends File {}
