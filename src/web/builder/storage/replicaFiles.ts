import { readReplica, ReplicaError } from '../../../model/replica/read.ts';
import { REPLICA_LIMITS, type Replica } from '../../../model/replica/replica.ts';
import validators from '../../../model/replica/schema.ts?validators';
import { writeReplica } from '../../../model/replica/write.ts';
import { saveBlob } from '../../components/saveBlob.ts';

export const replicaFrom = (content: unknown): Replica =>
  readReplica(content, validators.replicaFileSchema);

export async function importReplica(file: File): Promise<Replica> {
  if (file.size > REPLICA_LIMITS.fileBytes) {
    throw new ReplicaError(`The file is larger than ${REPLICA_LIMITS.fileBytes / 2 ** 20} MiB.`);
  }
  const text = await file.text();
  let content: unknown;
  try {
    content = JSON.parse(text);
  } catch (error) {
    throw new ReplicaError(`The file is not JSON in UTF-8: ${(error as Error).message}`);
  }
  return replicaFrom(content);
}

export function exportReplica(replica: Replica): void {
  const text = JSON.stringify(writeReplica(replica), null, 2);
  saveBlob(new Blob([text], { type: 'application/json' }), 'replica-builder-export.json');
}
