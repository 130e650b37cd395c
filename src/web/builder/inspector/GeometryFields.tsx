import { Input, SimpleGrid, Slider } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import { gap, type Position } from '../../../geometry/replica/curves.ts';
import {
  directionOf,
  measurePlate,
  plateFrom,
  stepFrom,
  type PlateMeasures,
} from '../../../geometry/replica/plates.ts';
import { kindOf, REPLICA_LIMITS, type Shape } from '../../../model/replica/replica.ts';
import { NumberField } from '../../components/fields/NumberField.tsx';
import { nudge, rotateSelection } from '../editor/commands.ts';
import { pivotOf } from '../editor/shapes.ts';
import { changeShapes } from '../editor/state.ts';
import { withPoints } from '../editor/transforms.ts';
import { useEditor } from '../editorContext.ts';

export const COORDINATE = {
  unit: 'mm',
  min: -REPLICA_LIMITS.coordinate / 2,
  max: REPLICA_LIMITS.coordinate / 2,
};
const LENGTH = { unit: 'mm', min: 0.01, max: REPLICA_LIMITS.coordinate / 2 };
const TURN = { min: -360, max: 360 };

/** Rounds to a micrometre, or to a thousandth of a degree. */
export const shown = (value: number): number => Number(value.toFixed(3));

function useReshape(shape: Shape): (points: Position[]) => void {
  const editor = useEditor();
  return (points) => changeShapes(editor, [withPoints(shape, points)], `geometry ${shape.id}`);
}

function PlateFields({ shape }: { shape: Shape }): ReactNode {
  const reshape = useReshape(shape);
  const measures = measurePlate(shape.points);
  const bind = (field: keyof PlateMeasures & ('width' | 'height' | 'angle')) => ({
    value: shown(measures[field]),
    onChange: (value: number) => reshape(plateFrom({ ...measures, [field]: value })),
  });
  return (
    <>
      <NumberField size="xs" label="First side" {...LENGTH} {...bind('width')} />
      <NumberField size="xs" label="Second side" {...LENGTH} {...bind('height')} />
      <NumberField size="xs" label="Corner angle" unit="°" min={0} max={180} {...bind('angle')} />
    </>
  );
}

function ProbeLength({ shape }: { shape: Shape }): ReactNode {
  const reshape = useReshape(shape);
  const [tail, tip] = shape.points;
  return (
    <NumberField
      size="xs"
      label="Arrow length"
      {...LENGTH}
      value={shown(gap(tail, tip))}
      onChange={(length) => reshape([tail, stepFrom(tail, length, directionOf(tail, tip))])}
    />
  );
}

/**
 * The rotation field shows the direction of a plate or a probe. For anything else it shows how far
 * the field has turned it.
 */
function Rotation({ directed }: { directed?: Shape }): ReactNode {
  const editor = useEditor();
  const [entered, setEntered] = useState(0);
  const direction = directed ? shown(directionOf(directed.points[0], directed.points[1])) : entered;
  const degrees = shown(entered - direction) % 360 === 0 ? entered : direction;
  function turnTo(wanted: number): void {
    rotateSelection(editor, wanted - degrees);
    setEntered(wanted);
  }
  return (
    <>
      <NumberField
        size="xs"
        label="Rotation"
        unit="°"
        {...TURN}
        value={degrees}
        onChange={turnTo}
      />
      <Input.Wrapper
        style={{ gridColumn: directed ? '1 / -1' : undefined, alignSelf: 'end' }}
        py={directed ? 2 : 9}
      >
        <Slider
          size="sm"
          thumbLabel="Rotation slider"
          label={null}
          {...TURN}
          startPointValue={0}
          value={degrees}
          onChange={turnTo}
        />
      </Input.Wrapper>
    </>
  );
}

export function GeometryFields({ shapes }: { shapes: Shape[] }): ReactNode {
  const editor = useEditor();
  const [first] = shapes;
  const kind = shapes.length === 1 ? kindOf(first) : undefined;
  const isSensor = kind === 'point' || kind === 'vector';
  const { x, y } = pivotOf(shapes);
  return (
    <SimpleGrid cols={2} spacing="sm" verticalSpacing="sm">
      <NumberField
        size="xs"
        label={isSensor ? 'R' : 'Center R'}
        {...COORDINATE}
        value={shown(x)}
        onChange={(to) => nudge(editor, { x: to - x, y: 0 })}
      />
      <NumberField
        size="xs"
        label={isSensor ? 'Z' : 'Center Z'}
        {...COORDINATE}
        value={shown(y)}
        onChange={(to) => nudge(editor, { x: 0, y: to - y })}
      />
      {kind === 'parallelogram' && <PlateFields shape={first} />}
      {kind === 'vector' && <ProbeLength shape={first} />}
      {kind !== 'point' && (
        <Rotation directed={kind === 'parallelogram' || kind === 'vector' ? first : undefined} />
      )}
    </SimpleGrid>
  );
}
