import { Alert, Button, FileButton, Group, Menu, Stack, Tabs, Text } from '@mantine/core';
import { IconChevronDown, IconFileImport } from '@tabler/icons-react';
import { lazy, Suspense, useCallback, useRef, type ReactNode } from 'react';
import { NO_PRESET, type Suite } from '../../../model/api/simulations.ts';
import { notifyError, notifySuccess } from '../../api/notifications.ts';
import { allFieldsValid } from '../../components/fields/validity.ts';
import { Loading } from '../../components/Loading.tsx';
import { readJsonFile } from '../../components/readJsonFile.ts';
import { draftFrom, formatDraft, stepsAlone, type Draft } from '../input/draft.ts';
import { UiEditor } from '../input/UiEditor.tsx';
import { inputOf, withLoadedInput, type ChangeProgress, type Progress } from './progress.ts';
import type { Discarding } from './useDiscardQuestion.tsx';

const JsonEditor = lazy(() => import('../input/JsonEditor.tsx'));
const MAX_FILE_BYTES = 100 * 2 ** 20;
const EDITOR_HEIGHT = 'max(360px, 100dvh - 440px)';

interface Props {
  presets: Suite[];
  circuits: string[];
  progress: Progress;
  isLoading: boolean;
  change: ChangeProgress;
  discarding: Discarding;
  onPreset: (suite: Suite) => void;
}

export function readInputOrNotify(progress: Progress): Draft | undefined {
  try {
    return inputOf(progress);
  } catch (error) {
    notifyError(
      `Failed to parse JSON . Please check the input format. ${(error as Error).message}`,
      'Invalid JSON',
    );
    return undefined;
  }
}

export function InputStep({
  presets,
  circuits,
  progress,
  isLoading,
  change,
  discarding,
  onPreset,
}: Props): ReactNode {
  const { json, loads, parentId } = progress;
  const resetPicker = useRef<() => void>(null);
  const changeDraft = useCallback(
    (edit: (draft: Draft) => Draft) =>
      change(({ draft }) => ({ draft: edit(draft!), isEdited: true })),
    [change],
  );

  /** Programs keep an input's steps in a file of their own. Such a file replaces only the steps. */
  function loadSteps(steps: unknown[], fileName: string): void {
    const fields = readInputOrNotify(progress);
    if (!fields) return;
    const { presetId, inputFile, isEdited } = progress;
    const draft = draftFrom({ ...fields, steps });
    change((before) =>
      withLoadedInput(before, draft, { presetId, inputFile, isEdited, hasLoadedFile: true }),
    );
    notifySuccess(`The steps are now those of ${fileName}. The other parameters are as they were.`);
  }

  async function load(file: File): Promise<void> {
    resetPicker.current?.();
    try {
      const content = await readJsonFile(file, MAX_FILE_BYTES);
      const steps = stepsAlone(content);
      if (steps) return discarding('replace its steps', () => loadSteps(steps, file.name));
      const draft = draftFrom(content);
      const source = { presetId: NO_PRESET, inputFile: file.name, hasLoadedFile: true };
      discarding('load this file', () =>
        change((before) => withLoadedInput(before, draft, source)),
      );
    } catch (error) {
      notifyError(
        `Failed to parse JSON file. Please check the file format. ${(error as Error).message}`,
        'Invalid JSON',
      );
    }
  }

  function switchTo(tab: string | null): void {
    if (tab === 'json') {
      if (json === undefined && allFieldsValid()) change({ json: formatDraft(progress.draft!) });
      return;
    }
    const draft = readInputOrNotify(progress);
    if (draft) change({ draft, json: undefined });
  }

  return (
    <Stack>
      {parentId && (
        <Alert p="sm" role="note">
          The parameters are pre-filled from the original simulation. Their format may have changed
          since. Switching to a preset may fix that, but loses the original parameters.
        </Alert>
      )}
      <Tabs
        value={json === undefined ? 'ui' : 'json'}
        onChange={switchTo}
        keepMounted={false}
        activateTabWithKeyboard={false}
      >
        <Group justify="space-between" gap="sm" mb="sm">
          <Tabs.List>
            <Tabs.Tab value="ui" py="sm">
              UI Editor
            </Tabs.Tab>
            <Tabs.Tab value="json" py="sm">
              JSON Editor
            </Tabs.Tab>
          </Tabs.List>
          <Group gap="sm">
            <Menu position="bottom-end" width={340}>
              <Menu.Target>
                <Button
                  variant="default"
                  loading={isLoading}
                  rightSection={<IconChevronDown size={16} />}
                >
                  Load from preset
                </Button>
              </Menu.Target>
              <Menu.Dropdown>
                {presets.map((suite) => (
                  <Menu.Item
                    key={suite.id}
                    onClick={() => discarding('load this preset', () => onPreset(suite))}
                  >
                    {suite.preset.name}
                    <Text size="xs" c="dimmed">
                      {suite.preset.description}
                    </Text>
                  </Menu.Item>
                ))}
              </Menu.Dropdown>
            </Menu>
            <FileButton
              accept=".json,application/json"
              resetRef={resetPicker}
              inputProps={{ 'aria-label': 'Input file' }}
              onChange={(file) => file && void load(file)}
            >
              {(picker) => (
                <Button variant="default" leftSection={<IconFileImport size={16} />} {...picker}>
                  Load from file
                </Button>
              )}
            </FileButton>
          </Group>
        </Group>
        <Tabs.Panel value="ui">
          <UiEditor
            key={loads}
            draft={progress.draft!}
            circuits={circuits}
            onChange={changeDraft}
          />
        </Tabs.Panel>
        <Tabs.Panel value="json">
          <Suspense fallback={<Loading height={EDITOR_HEIGHT} />}>
            {json !== undefined && (
              <JsonEditor
                key={loads}
                label="Input JSON"
                text={json}
                height={EDITOR_HEIGHT}
                onEdit={(text) => change({ json: text, isEdited: true })}
              />
            )}
          </Suspense>
        </Tabs.Panel>
      </Tabs>
    </Stack>
  );
}
