import { Button, Checkbox, Group, SegmentedControl, Stack, Text, TextInput } from '@mantine/core';
import { IconPlus } from '@tabler/icons-react';
import { useMutation } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { useLocation } from 'wouter';
import type { NewSweep, Parameter } from '../../model/api/sweeps.ts';
import {
  MAX_SWEEP_NAME_LENGTH,
  MAX_SWEEP_PARAMETERS,
  MAX_SWEEP_POINTS,
} from '../../model/sweep/limits.ts';
import { createSweep } from '../api/sweeps.ts';
import { Dialog, DialogActions } from '../components/Dialog.tsx';
import { ErrorAlert } from '../components/ErrorAlert.tsx';
import { NumberField } from '../components/fields/NumberField.tsx';
import { allFieldsValid } from '../components/fields/validity.ts';
import { sweepPath } from '../scenarios/address.ts';
import { useWorkspace } from '../shell/workspaceContext.ts';
import { VariationFields } from './VariationFields.tsx';
import { isHeating, rowFor, variationOf } from './variationRows.ts';

const METHODS = ['Every combination', 'Latin hypercube'];
const FIRST_SAMPLES = 20;

interface Props {
  subject: Pick<NewSweep, 'scenario' | 'simulation_id'>;
  subjectName: string;
  parameters: Parameter[];
  /** Without a time, the figures are those of the last step. */
  defaultTime?: number;
  onClose: () => void;
}

/** This is no form, because Enter finishes a number and must not start a thousand runs. */
export function SweepDialog({
  subject,
  subjectName,
  parameters,
  defaultTime,
  onClose,
}: Props): ReactNode {
  const workspace_id = useWorkspace().id;
  const [, navigate] = useLocation();
  const [firstRows] = useState(() => [rowFor(parameters.find(isHeating) ?? parameters[0])]);
  const [rows, setRows] = useState(firstRows);
  const [method, setMethod] = useState(METHODS[0]);
  const [samples, setSamples] = useState(FIRST_SAMPLES);
  const [time, setTime] = useState<number>();
  const [name, setName] = useState('');
  const [keepsFiles, setKeepsFiles] = useState(false);
  const isSampled = method === METHODS[1];
  const variations = rows.map((row) => variationOf(row, isSampled));
  const runCount = isSampled
    ? samples
    : variations.reduce((product, { values, count }) => product * (values?.length ?? count!), 1);
  const unused = parameters.filter((parameter) =>
    rows.every((row) => row.parameter.name !== parameter.name),
  );
  const defaultName = Array.from(
    `${rows.map(({ parameter }) => parameter.label).join(', ')} in ${subjectName}`,
  )
    .slice(0, MAX_SWEEP_NAME_LENGTH)
    .join('');

  const start = useMutation({
    mutationFn: (body: NewSweep) => createSweep({ workspace_id, body }),
    meta: { showsError: () => true },
  });

  function submit(): void {
    if (!allFieldsValid() || runCount > MAX_SWEEP_POINTS) return;
    const plan = { parameters: variations, samples: isSampled ? samples : undefined, time };
    start.mutate(
      { ...subject, ...plan, name: name.trim() || defaultName, keep_files: keepsFiles },
      { onSuccess: ({ id }) => navigate(sweepPath(id)) },
    );
  }

  return (
    <Dialog
      title="New Sweep"
      size="lg"
      edited={rows !== firstRows || name !== ''}
      onClose={onClose}
    >
      <Stack gap="sm">
        <SegmentedControl
          aria-label="Method"
          fullWidth
          data={METHODS}
          value={method}
          onChange={setMethod}
        />
        {rows.map((row, k) => (
          <VariationFields
            key={k}
            {...{ row, isSampled }}
            choices={parameters.filter(
              (parameter) => parameter.name === row.parameter.name || unused.includes(parameter),
            )}
            onChange={(change) =>
              setRows((before) => before.map((one, i) => (i === k ? { ...one, ...change } : one)))
            }
            onRemove={rows.length > 1 ? () => setRows(rows.toSpliced(k, 1)) : undefined}
          />
        ))}
        <Group justify="space-between">
          <Button
            size="xs"
            variant="default"
            leftSection={<IconPlus size={15} />}
            disabled={rows.length >= MAX_SWEEP_PARAMETERS}
            onClick={() => setRows([...rows, rowFor(unused[0])])}
          >
            Vary another number
          </Button>
          <Text size="xs" c="dimmed">
            A waveform is scaled to have each value as its peak.
          </Text>
        </Group>
        <Group gap="sm" grow align="flex-start">
          {isSampled && (
            <NumberField
              label="Runs"
              whole
              min={2}
              max={MAX_SWEEP_POINTS}
              step={1}
              value={samples}
              onChange={setSamples}
            />
          )}
          <NumberField
            label="Take the figures at"
            unit="s"
            min={0}
            placeholder={defaultTime === undefined ? 'The last step' : String(defaultTime)}
            value={time}
            onChange={setTime}
            onClear={() => setTime(undefined)}
          />
        </Group>
        <TextInput
          label="Name"
          placeholder={defaultName}
          maxLength={MAX_SWEEP_NAME_LENGTH}
          value={name}
          onChange={({ currentTarget }) => setName(currentTarget.value)}
        />
        <Checkbox
          mt="xs"
          label="Keep every run's file"
          description="Otherwise a run is computed again when you ask for its graphs."
          checked={keepsFiles}
          onChange={() => setKeepsFiles(!keepsFiles)}
        />
        <ErrorAlert
          error={
            runCount > MAX_SWEEP_POINTS
              ? new Error(`That is ${runCount} runs, and the limit is ${MAX_SWEEP_POINTS}.`)
              : start.error
          }
        />
      </Stack>
      <DialogActions onCancel={onClose}>
        <Button loading={start.isPending} onClick={submit}>
          Start {runCount} {runCount === 1 ? 'run' : 'runs'}
        </Button>
      </DialogActions>
    </Dialog>
  );
}
