import { Type, type Static } from 'typebox';
import { DEVICE_FIELD_NAMES, type DeviceField } from '../uploadRules.ts';
import { nullable, pageOf, timestamp } from './fields.ts';

const deviceFields = Object.fromEntries(
  DEVICE_FIELD_NAMES.map((name) => [name, nullable(Type.String())]),
) as Record<DeviceField, Type.TUnsafe<string | null>>;

export const fileSchema = Type.Object({
  id: Type.String(),
  original_file: Type.String({ description: 'The name to show.' }),
  original_name: Type.String(),
  original_size: Type.Integer({ description: 'Bytes.' }),
  uploaded_on: timestamp,
  last_update_time: timestamp,
  file_source: Type.Enum(['uploaded', 'simulated']),
  graphs: Type.Array(Type.String(), { description: 'Ids of the graphs that it is mapped to.' }),
  ...deviceFields,
});
export type DataFile = Static<typeof fileSchema>;

export const filePageSchema = pageOf(fileSchema);
export type FilePage = Static<typeof filePageSchema>;

export const storageUseSchema = Type.Object({
  workspace_bytes: Type.Integer({ description: 'What this workspace holds.' }),
  used_bytes: Type.Integer({ description: "What all the workspaces of this one's owner hold." }),
  quota_bytes: Type.Integer(),
  disk_full: Type.Boolean({ description: "The server's own disk is full, whatever the quota." }),
});
export type StorageUse = Static<typeof storageUseSchema>;
