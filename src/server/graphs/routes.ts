export * from './templateRoutes.ts';
export * from './dataRoutes.ts';
