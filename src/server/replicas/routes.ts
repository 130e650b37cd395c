export * from './persistenceRoutes.ts';
