import { Select, type SelectProps } from '@mantine/core';
import { useMemo, type ReactNode } from 'react';
import type { DataFile } from '../../../model/api/files.ts';
import { compareShots } from '../../../model/shotOrder.ts';
import { useFileChoices } from '../../api/files.ts';
import { useWorkspace } from '../../shell/workspaceContext.ts';
import { withLabels, type LabelledFile } from '../fileLabels.ts';

const MAX_LISTED = 200;

const labelOf = ({ label, shot_number }: LabelledFile): string =>
  shot_number && !label.includes(shot_number) ? `${shot_number} · ${label}` : label;

interface Props extends Omit<SelectProps, 'onChange'> {
  /** The file that is chosen, which may be older than the list of files reaches. */
  shot?: DataFile;
  /** These files are on show beside it, and cannot be chosen. */
  takenIds: string[];
  onChoose: (shotId: string) => void;
}

export function ShotSelect({ shot, takenIds, onChoose, ...select }: Props): ReactNode {
  const { data: listed } = useFileChoices(useWorkspace().id);
  const shots = useMemo(() => {
    const others = listed?.filter(({ id }) => id !== shot?.id) ?? [];
    return withLabels(shot ? [shot, ...others] : others).sort(compareShots);
  }, [listed, shot]);
  return (
    <Select
      searchable
      allowDeselect={false}
      limit={MAX_LISTED}
      placeholder="Choose a shot"
      nothingFoundMessage={listed ? 'Nothing found' : 'Loading…'}
      data={shots.map((file) => ({
        value: file.id,
        label: labelOf(file),
        disabled: file.id !== shot?.id && takenIds.includes(file.id),
      }))}
      value={shot?.id ?? null}
      onFocus={(event) => event.currentTarget.select()}
      onChange={(id) => id && onChoose(id)}
      {...select}
    />
  );
}
