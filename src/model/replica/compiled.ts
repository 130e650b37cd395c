/**
 * Reads replicas in Node. The browser may not compile schemas, and imports them already compiled.
 */
import { Ajv } from 'ajv';
import { readReplica } from './read.ts';
import type { Replica } from './replica.ts';
import { replicaFileSchema } from './schema.ts';

const validate = new Ajv({ allowUnionTypes: true }).compile(replicaFileSchema);

export const replicaFrom = (content: unknown): Replica => readReplica(content, validate);
