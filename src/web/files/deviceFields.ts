import type { DataFile } from '../../model/api/files.ts';
import { DEFAULT_DEVICE_NAME, DEVICE_FIELD_NAMES, DEVICE_FIELDS } from '../../model/uploadRules.ts';

/** The label and text of each device field that the uploader filled in. */
export function givenFields(file: DataFile): [label: string, text: string][] {
  return DEVICE_FIELD_NAMES.flatMap((name): [string, string][] => {
    const text = file[name];
    const given = text && !(name === 'device_name' && text === DEFAULT_DEVICE_NAME);
    return given ? [[DEVICE_FIELDS[name].label, text]] : [];
  });
}

export function fieldSummary(file: DataFile): string {
  return givenFields(file)
    .map(([label, text]) => `${label}: ${text}`)
    .join(' · ');
}
