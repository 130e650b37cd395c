export * from './templateRoutes.ts';
export * from './dataRoutes.ts';
export * from './readOffRoutes.ts';
export * from './mappingRoutes.ts';
export * from './sourceRoutes.ts';
export * from '../overviews/routes.ts';
