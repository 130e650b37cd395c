export * from './dictionaryRoutes.ts';
export * from './batchRoutes.ts';
export * from './steppedRoutes.ts';
export * from './listRoutes.ts';
export * from './linearModelRoutes.ts';
