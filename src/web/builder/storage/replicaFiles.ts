import { readReplica } from '../../../model/replica/read.ts';
import { REPLICA_LIMITS, type Replica } from '../../../model/replica/replica.ts';
import validators from '../../../model/replica/schema.ts?validators';
import { writeReplica } from '../../../model/replica/write.ts';
import { readJsonFile } from '../../components/readJsonFile.ts';
import { saveBlob } from '../../components/saveBlob.ts';

export const replicaFrom = (content: unknown): Replica =>
  readReplica(content, validators.replicaFileSchema);

export const importReplica = async (file: File): Promise<Replica> =>
  replicaFrom(await readJsonFile(file, REPLICA_LIMITS.fileBytes));

export function exportReplica(replica: Replica): void {
  const text = JSON.stringify(writeReplica(replica), null, 2);
  saveBlob(new Blob([text], { type: 'application/json' }), 'replica-builder-export.json');
}
