export * from './persistenceRoutes.ts';
export * from './twinRoutes.ts';
