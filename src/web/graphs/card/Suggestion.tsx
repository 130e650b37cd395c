import { Button, Group, Text } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { refreshFiles } from '../../api/files.ts';
import { getMapping, saveMapping } from '../../api/graphs.ts';
import { useWorkspace } from '../../shell/workspaceContext.ts';
import type { LabelledFile } from '../fileLabels.ts';
import classes from './card.module.css';

interface SuggestionProps {
  graphId: string;
  /** The file has a doubt about this graph. */
  file: LabelledFile;
  namesFile: boolean;
  onMap: () => void;
}

/** Says why a graph was left unmapped, and maps it as suggested with one click. */
export function Suggestion({ graphId, file, namesFile, onMap }: SuggestionProps): ReactNode {
  const { id: workspace_id, abilities } = useWorkspace();
  const accept = useMutation({
    async mutationFn() {
      const address = { workspace_id, file_id: file.id, graph_id: graphId };
      const { mapping, suggestions } = await getMapping({
        ...address,
        source_limit: 0,
        suggestions: true,
      });
      // A colleague may have mapped the graph since this page was loaded.
      if (mapping.length === 0 && suggestions.length > 0) {
        await saveMapping({ ...address, body: suggestions[0].mapping });
      }
      await refreshFiles(workspace_id);
    },
  });
  return (
    <div className={classes.message}>
      <Text size="sm" fw={500}>
        {namesFile ? `${file.label} is not` : 'Not'} mapped, because of a doubt
      </Text>
      <Text size="sm" c="dimmed" lineClamp={4} title={file.doubts[graphId]}>
        {file.doubts[graphId]}
      </Text>
      <Group gap="xs" justify="center">
        <Button
          size="xs"
          variant="light"
          disabled={!abilities.mapGraphs}
          loading={accept.isPending}
          onClick={() => accept.mutate()}
        >
          Use suggestion
        </Button>
        <Button size="xs" variant="default" disabled={!abilities.mapGraphs} onClick={onMap}>
          Open Mapping
        </Button>
      </Group>
    </div>
  );
}
