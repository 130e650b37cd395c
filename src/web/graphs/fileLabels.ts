import { group } from 'd3-array';
import type { DataFile } from '../../model/api/files.ts';

export interface LabelledFile extends DataFile {
  /** The file's name, with whatever tells it from other files of that name. */
  label: string;
}

/** Files of one name are told apart by their shot numbers, or else numbered in the order of their upload. */
export function withLabels(files: DataFile[]): LabelledFile[] {
  const byName = group(files, (file) => file.original_name);
  const labels = new Map<DataFile, string>();
  const taken = new Set(byName.keys());
  for (const [name, namesakes] of byName) {
    if (namesakes.length === 1) continue;
    const shots = new Set(namesakes.flatMap((file) => file.shot_number ?? []));
    const oldestFirst = namesakes.toSorted(
      (a, b) => a.uploaded_on.localeCompare(b.uploaded_on) || a.id.localeCompare(b.id),
    );
    let number = 1;
    for (const file of oldestFirst) {
      let label = `${name} (${shots.size === namesakes.length ? `shot ${file.shot_number}` : number++})`;
      while (taken.has(label)) label = `${name} (${number++})`;
      taken.add(label);
      labels.set(file, label);
    }
  }
  return files.map((file) => ({ ...file, label: labels.get(file) ?? file.original_name }));
}
