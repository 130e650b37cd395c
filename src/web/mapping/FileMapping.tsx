import { Alert, Button, Group, Stack, Text } from '@mantine/core';
import { useMemo, type ReactNode } from 'react';
import { isCustom } from '../../model/graphs/catalogue.ts';
import type { MappingItem } from '../../model/graphs/mapping.ts';
import type { GraphTemplate } from '../../model/graphs/template.ts';
import { LoadFailure } from '../components/LoadFailure.tsx';
import { Loading } from '../components/Loading.tsx';
import { useWorkspace } from '../shell/workspaceContext.ts';
import { fileAddress, useMapping } from './api.ts';
import { mainSlot, toSignals, type Signal } from './draft.ts';
import { MappingEditor } from './MappingEditor.tsx';
import { customFields, templateFields } from './variables.ts';
import type { LabelledFile } from '../graphs/fileLabels.ts';

interface FileMappingProps {
  graph: GraphTemplate;
  file: LabelledFile;
  /** The edited signals. They are absent until the user changes the stored mapping. */
  edited?: Signal[];
  /** The handler also receives the stored mapping that the edit started from. */
  onChange: (signals: Signal[], stored: MappingItem[]) => void;
}

export function FileMapping({ graph, file, edited, onChange }: FileMappingProps): ReactNode {
  const address = fileAddress(useWorkspace().id, file.id);
  const { data, error, refetch } = useMapping(address, graph.id, false);
  const suggested = useMapping(address, graph.id, true, data?.mapping.length === 0).data
    ?.suggestions;
  const stored = useMemo(() => toSignals(data?.mapping ?? []), [data]);
  if (error) {
    const title = `Error loading mapping for file ${file.label}`;
    return <LoadFailure title={title} error={error} onRetry={refetch} />;
  }
  if (!data) return <Loading height={480} />;

  const type = graph.type.name;
  const signals = edited ?? stored;
  const suggestions = signals.some((signal) => signal[mainSlot(type)]) ? [] : (suggested ?? []);
  return (
    <MappingEditor
      file={address}
      type={type}
      graphId={graph.id}
      fields={isCustom(graph) ? customFields(type, graph) : templateFields(graph)}
      signals={signals}
      onChange={(next) => onChange(next, data.mapping)}
    >
      {suggestions.length > 0 && (
        <Alert title="Candidates in this file" p="sm" role="note">
          <Stack gap="xs">
            {suggestions.map(({ mapping, reason }, i) => {
              const source = toSignals(mapping)[0][mainSlot(type)]?.source;
              return (
                <Group key={i} gap="sm" wrap="nowrap" justify="space-between">
                  <Text size="sm" miw={0}>
                    <b>{source}</b> {reason && `— ${reason}`}
                  </Text>
                  <Button
                    size="compact-sm"
                    variant="default"
                    flex="none"
                    aria-label={`Use ${source}`}
                    onClick={() => onChange(toSignals(mapping), data.mapping)}
                  >
                    Use
                  </Button>
                </Group>
              );
            })}
          </Stack>
        </Alert>
      )}
    </MappingEditor>
  );
}
