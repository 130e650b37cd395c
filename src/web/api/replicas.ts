import { endpoint } from './endpoint.ts';

const SAVED_REPLICAS = '/me/replica_builder_persistence/';

export const getSavedReplicas = endpoint('getSavedReplicas', 'GET', SAVED_REPLICAS);
export const saveReplicas = endpoint('saveReplicas', 'PUT', SAVED_REPLICAS, ['body']);
