import { Alert, Button, FileButton, Group, Menu, Stack, Tabs, Text } from '@mantine/core';
import { IconChevronDown, IconFileImport } from '@tabler/icons-react';
import {
  lazy,
  Suspense,
  useImperativeHandle,
  useRef,
  useState,
  type ReactNode,
  type Ref,
} from 'react';
import { parseJson } from '../../../model/json.ts';
import type { Suite } from '../../../model/api/simulations.ts';
import { notifyError } from '../../api/notifications.ts';
import { Loading } from '../../components/Loading.tsx';
import { readJsonFile } from '../../components/readJsonFile.ts';
import { draftFrom, formatDraft, type Draft } from '../input/draft.ts';
import { UiEditor, type EditorProps } from '../input/UiEditor.tsx';

const JsonEditor = lazy(() => import('../input/JsonEditor.tsx'));
const MOST_FILE_BYTES = 100 * 2 ** 20;
const EDITOR_HEIGHT = 'max(360px, 100dvh - 440px)';

interface Props extends EditorProps {
  presets: Suite[];
  isRerun: boolean;
  isLoading: boolean;
  /** Receives the function that takes over the JSON editor's text, and says whether that could be read. */
  syncer: Ref<() => boolean>;
  /** Calls `onLoaded` with the preset's input once it is the draft. */
  onPreset: (suite: Suite, onLoaded: (draft: Draft) => void) => void;
}

export function InputStep({
  presets,
  isRerun,
  isLoading,
  syncer,
  onPreset,
  ...editor
}: Props): ReactNode {
  // While the JSON tab is open, its text is ahead of the draft.
  const [json, setJson] = useState<string>();
  const [loads, setLoads] = useState(0);
  const readText = useRef<() => string>(null);
  const resetPicker = useRef<() => void>(null);

  function sync(): boolean {
    if (!readText.current) return true;
    try {
      const draft = draftFrom(parseJson(readText.current()));
      editor.onChange(() => draft);
      return true;
    } catch (error) {
      notifyError(
        `Failed to parse JSON . Please check the input format. ${(error as Error).message}`,
        'Invalid JSON',
      );
      return false;
    }
  }
  useImperativeHandle(syncer, () => sync);

  function show(draft: Draft): void {
    setJson((text) => text && formatDraft(draft));
    setLoads((count) => count + 1);
  }

  async function load(file: File): Promise<void> {
    resetPicker.current?.();
    try {
      const draft = draftFrom(await readJsonFile(file, MOST_FILE_BYTES));
      editor.onChange(() => draft);
      show(draft);
    } catch (error) {
      notifyError(
        `Failed to parse JSON file. Please check the file format. ${(error as Error).message}`,
        'Invalid JSON',
      );
    }
  }

  function switchTo(tab: string | null): void {
    if (tab === 'json') setJson(json ?? formatDraft(editor.draft));
    else if (sync()) setJson(undefined);
  }

  return (
    <Stack>
      {isRerun && (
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
                  <Menu.Item key={suite.id} onClick={() => onPreset(suite, show)}>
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
          <UiEditor key={loads} {...editor} />
        </Tabs.Panel>
        <Tabs.Panel value="json">
          <Suspense fallback={<Loading height={EDITOR_HEIGHT} />}>
            {json !== undefined && (
              <JsonEditor
                key={loads}
                label="Input JSON"
                text={json}
                height={EDITOR_HEIGHT}
                reader={readText}
              />
            )}
          </Suspense>
        </Tabs.Panel>
      </Tabs>
    </Stack>
  );
}
