import {
  Button,
  FileInput,
  Input,
  NativeSelect,
  SegmentedControl,
  Select,
  Stack,
  Text,
  TextInput,
} from '@mantine/core';
import { useMutation, useQuery } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { useLocation } from 'wouter';
import { MAX_SCENARIO_NAME_LENGTH } from '../../model/api/scenarios.ts';
import type { Scenario } from '../../model/scenario/schema.ts';
import { useFileChoices } from '../api/files.ts';
import { createScenario, getScenarioTemplate, refreshScenarios } from '../api/scenarios.ts';
import { twinsQuery } from '../api/simulations.ts';
import { Dialog, DialogActions } from '../components/Dialog.tsx';
import { ErrorAlert } from '../components/ErrorAlert.tsx';
import { NumberField } from '../components/fields/NumberField.tsx';
import { useWorkspace } from '../shell/workspaceContext.ts';
import { scenarioPath } from './address.ts';
import { importScenario } from './scenarioFile.ts';

type Start = 'template' | 'equilibrium' | 'file';

const STARTS: { value: Start; label: string }[] = [
  { value: 'template', label: 'Template' },
  { value: 'equilibrium', label: 'Equilibrium' },
  { value: 'file', label: 'Scenario file' },
];
const FIRST_TWIN = 'd3d2024';

interface Boundary {
  file_id?: string;
  time?: number;
}

function BoundaryFields({
  boundary,
  onChange,
}: {
  boundary: Boundary;
  onChange: (boundary: Boundary) => void;
}): ReactNode {
  const { data: files, error } = useFileChoices(useWorkspace().id);
  const choices = files
    ?.filter(({ graphs }) => graphs.includes('MEP'))
    .map(({ id, original_name }) => ({ value: id, label: original_name }));
  return (
    <>
      <Select
        label="File"
        description="The template's flat top gets the D shape nearest to this file's boundary."
        placeholder={
          choices?.length === 0 ? 'No file here has a flux map' : 'Choose a file with a flux map'
        }
        searchable
        error={error?.message}
        data={choices}
        value={boundary.file_id ?? null}
        onChange={(id) => onChange({ ...boundary, file_id: id ?? undefined })}
      />
      <NumberField
        label="Time"
        unit="s"
        placeholder="The middle of the file"
        value={boundary.time}
        onChange={(time) => onChange({ ...boundary, time })}
        onClear={() => onChange({ ...boundary, time: undefined })}
      />
    </>
  );
}

export function NewScenarioDialog({ onClose }: { onClose: () => void }): ReactNode {
  const workspace_id = useWorkspace().id;
  const [, navigate] = useLocation();
  const { data: twins = [], error: twinsError } = useQuery(twinsQuery(workspace_id));
  const [twin, setTwin] = useState(FIRST_TWIN);
  const [start, setStart] = useState<Start>('template');
  const [boundary, setBoundary] = useState<Boundary>({});
  const [name, setName] = useState('');
  const chosen = twins.find(({ id }) => id === twin);

  const imported = useMutation({
    mutationFn: importScenario,
    // A file for a twin that is not here must not fall to whichever one happens to be chosen.
    onSuccess: (scenario) =>
      setTwin(twins.some(({ id }) => id === scenario.twin) ? scenario.twin : ''),
    meta: { showsError: () => true },
  });
  const fileStem = start === 'file' ? imported.variables?.name.replace(/\.json$/i, '') : undefined;
  const defaultName = Array.from(fileStem || `${chosen?.name ?? 'New'} scenario`)
    .slice(0, MAX_SCENARIO_NAME_LENGTH)
    .join('');

  const contentOf = async (): Promise<Scenario> =>
    start === 'file'
      ? { ...imported.data!, twin }
      : getScenarioTemplate({
          workspace_id,
          twin_id: twin,
          ...(start === 'equilibrium' && boundary),
        });
  const create = useMutation({
    mutationFn: async () =>
      createScenario({
        workspace_id,
        body: { name: name.trim() || defaultName, content: await contentOf() },
      }),
    onSuccess: () => void refreshScenarios(workspace_id),
    meta: { showsError: () => true },
  });
  const isReady =
    chosen && { template: true, equilibrium: boundary.file_id, file: imported.data }[start];

  return (
    <Dialog title="New Scenario" onClose={onClose}>
      <form
        noValidate
        onChange={() => create.isError && create.reset()}
        onSubmit={(event) => {
          event.preventDefault();
          if (isReady && !create.isPending)
            create.mutate(undefined, { onSuccess: ({ id }) => navigate(scenarioPath(id)) });
        }}
      >
        <Stack gap="sm">
          <Input.Wrapper label="Start from" labelElement="div">
            <SegmentedControl
              aria-label="Start from"
              fullWidth
              data={STARTS}
              value={start}
              onChange={setStart}
            />
          </Input.Wrapper>
          {start === 'template' && (
            <Text size="xs" c="dimmed">
              A ramp-up, a flat top and a ramp-down. A twin that cannot run one, such as Pegasus,
              gets a flat top. For a drawn twin, finding it can take a minute.
            </Text>
          )}
          {start === 'equilibrium' && <BoundaryFields boundary={boundary} onChange={setBoundary} />}
          {start === 'file' && (
            <FileInput
              label="File"
              placeholder="Choose a .json file"
              accept=".json,application/json"
              error={imported.error?.message}
              value={imported.variables ?? null}
              onChange={(file) => file && imported.mutate(file)}
            />
          )}
          <NativeSelect
            label="Twin"
            data-autofocus
            description={
              !twin &&
              `The file is for ${imported.data?.twin ?? 'another twin'}, which this workspace lacks.`
            }
            data={[
              ...(twin ? [] : [{ value: '', label: 'Choose a twin' }]),
              ...twins
                .toSorted((one, other) => one.name.localeCompare(other.name))
                .map(({ id, name: label }) => ({ value: id, label })),
            ]}
            value={twin}
            onChange={({ currentTarget }) => setTwin(currentTarget.value)}
          />
          <TextInput
            label="Name"
            placeholder={defaultName}
            maxLength={MAX_SCENARIO_NAME_LENGTH}
            value={name}
            onChange={({ currentTarget }) => setName(currentTarget.value)}
          />
          <ErrorAlert error={create.error ?? twinsError} />
        </Stack>
        <DialogActions onCancel={onClose}>
          <Button type="submit" disabled={!isReady} loading={create.isPending}>
            Create
          </Button>
        </DialogActions>
      </form>
    </Dialog>
  );
}
