export * from '../numeric/thin';
