export * from './designRoutes.ts';
export * from './storageRoutes.ts';
