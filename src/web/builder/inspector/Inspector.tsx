import { Alert, Select, Text } from '@mantine/core';
import { IconFlipVertical, IconTrash } from '@tabler/icons-react';
import { memo, useDeferredValue, useMemo, type ReactNode } from 'react';
import { ELEMENTS } from '../../../model/replica/elements.ts';
import { isLimiter, kindOf, type Shape } from '../../../model/replica/replica.ts';
import { needsOfShape } from '../../../twins/drawn/needs.ts';
import { IconButton } from '../../components/IconButton.tsx';
import { revealShape } from '../editor/commands.ts';
import { useEditor, useEditorState, useSelectedShapes } from '../editorContext.ts';
import { COMMANDS } from '../shortcuts.ts';
import type { Problem } from '../useProblems.ts';
import { CircuitFields } from './CircuitFields.tsx';
import { GeometryFields } from './GeometryFields.tsx';
import { MetadataFields } from './MetadataFields.tsx';
import { PointTable } from './PointTable.tsx';
import { NeedList } from './NeedList.tsx';
import { useShapeNames } from './shapeNames.ts';
import { Section } from './Section.tsx';

function ShapeFinder(): ReactNode {
  const editor = useEditor();
  const names = useShapeNames();
  const data = useMemo(() => [...names].map(([value, label]) => ({ value, label })), [names]);
  return (
    <Section title="Shape inspector">
      <Text size="xs" c="dimmed">
        Select a shape to see its geometry and metadata.
      </Text>
      {data.length > 0 && (
        <Select
          size="xs"
          aria-label="Find a shape"
          placeholder={`Find among ${data.length} shapes`}
          searchable
          limit={50}
          data={data}
          value={null}
          onChange={(id) => id && revealShape(editor, id)}
        />
      )}
    </Section>
  );
}

interface SelectionProps {
  shapes: Shape[];
  names: Map<string, string>;
  problems: Problem[];
}

const Selection = memo(function Selection({ shapes, names, problems }: SelectionProps): ReactNode {
  const editor = useEditor();

  const [first] = shapes;
  const isSingle = shapes.length === 1;
  const isUniform = shapes.every(({ element }) => element === first.element);
  const needs = isSingle ? needsOfShape(first) : [];
  const key = `${first.id} ${shapes.length}`;
  const actions = (
    <>
      <IconButton
        label={COMMANDS.mirror.label}
        icon={IconFlipVertical}
        disabled={shapes.every(isLimiter)}
        onClick={() => COMMANDS.mirror.run(editor)}
      />
      <IconButton
        label={COMMANDS.delete.label}
        icon={IconTrash}
        onClick={() => COMMANDS.delete.run(editor)}
      />
    </>
  );
  return (
    <div key={key}>
      <Section
        title={isSingle ? names.get(first.id)! : `${shapes.length} shapes`}
        actions={actions}
      >
        {isSingle &&
          problems
            .filter(({ shapeId }) => shapeId === first.id)
            .map(({ message }) => (
              <Alert
                key={message}
                color="red"
                p="sm"
                fz="xs"
                styles={{ message: { fontSize: 'inherit' } }}
              >
                {message}
              </Alert>
            ))}
        <GeometryFields shapes={shapes} />
        {isSingle && kindOf(first) === 'polygon' && <PointTable shape={first} />}
      </Section>
      {isUniform && ELEMENTS[first.element].fields && (
        <Section title={`${ELEMENTS[first.element].label} metadata`}>
          <MetadataFields shapes={shapes} />
          {first.element === 'coil' && <CircuitFields coils={shapes} />}
        </Section>
      )}
      {needs.length > 0 && (
        <Section title="Needed to simulate">
          <NeedList needs={needs} />
        </Section>
      )}
    </div>
  );
});

/**
 * The fields of the selection. During a drag they follow in spare time, so that they never hold up
 * the drawing.
 */
export function Inspector({ problems }: { problems: Problem[] }): ReactNode {
  const selected = useSelectedShapes();
  const lagging = useDeferredValue(selected);
  const isPointerDown = useEditorState(
    ({ tool }) => tool.name !== 'idle' && tool.name !== 'building',
  );
  const shapes = isPointerDown ? lagging : selected;
  const names = useShapeNames();
  return shapes.length === 0 ? <ShapeFinder /> : <Selection {...{ shapes, names, problems }} />;
}
