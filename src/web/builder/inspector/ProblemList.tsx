import { Group, Loader, NavLink, Text, ThemeIcon } from '@mantine/core';
import { IconCheck } from '@tabler/icons-react';
import { useMemo, type ReactNode } from 'react';
import { needsOf } from '../../../twins/drawn/needs.ts';
import { revealShape } from '../editor/commands.ts';
import { settledReplica } from '../editor/state.ts';
import { useEditor, useEditorState } from '../editorContext.ts';
import type { Checked } from '../useProblems.ts';
import { NeedList } from './NeedList.tsx';
import { useShapeNames } from './shapeNames.ts';
import { Section } from './Section.tsx';

const MAX_LISTED = 50;

export function NeedsSection(): ReactNode {
  const replica = useEditorState(settledReplica);
  const needs = useMemo(() => needsOf(replica), [replica]);
  return (
    needs.length > 0 && (
      <Section title="Needed to simulate">
        <NeedList needs={needs} onReveal={() => undefined} />
      </Section>
    )
  );
}

export function ProblemList({ shapes, problems, publishedFaults }: Checked): ReactNode {
  const editor = useEditor();
  const names = useShapeNames();
  const isCurrent = useEditorState((state) => settledReplica(state).shapes === shapes);
  const present = problems.filter(({ shapeId }) => names.has(shapeId));
  const count = `${names.size.toLocaleString('en')} ${names.size === 1 ? 'shape' : 'shapes'}`;

  return (
    <Section title="Geometry">
      {present.length === 0 && (
        <Group gap="sm" role="status">
          {isCurrent ? (
            <ThemeIcon size={18} radius="xl" color="teal" variant="light">
              <IconCheck size={13} />
            </ThemeIcon>
          ) : (
            <Loader size={18} />
          )}
          <Text size="xs" c="dimmed">
            {isCurrent ? `No problems in ${count}` : `Checking ${count}…`}
          </Text>
        </Group>
      )}
      <div>
        {present.slice(0, MAX_LISTED).map(({ shapeId, message }) => (
          <NavLink
            key={shapeId + message}
            component="button"
            px="sm"
            py={4}
            label={names.get(shapeId)}
            description={message}
            onClick={() => revealShape(editor, shapeId)}
          />
        ))}
      </div>
      {present.length > MAX_LISTED && (
        <Text size="xs" c="dimmed">
          and {present.length - MAX_LISTED} more
        </Text>
      )}
      {publishedFaults > 0 && (
        <Text size="xs" c="dimmed">
          In the twin that this drawing came from, {publishedFaults}{' '}
          {publishedFaults === 1 ? 'shape overlaps or lies' : 'shapes overlap or lie'} inside the
          limiter. They are simulated as they are, and are marked only once you change them.
        </Text>
      )}
    </Section>
  );
}
