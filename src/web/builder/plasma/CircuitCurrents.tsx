import { Progress, UnstyledButton } from '@mantine/core';
import type { ReactNode } from 'react';
import { formatQuantity } from '../../../plot/axis/quantity.ts';
import { footprintOf } from '../editor/shapes.ts';
import { toPixel, type Pixel } from '../editor/view.ts';
import { useEditor, useEditorState } from '../editorContext.ts';
import classes from './plasma.module.css';
import type { CircuitCurrent } from './solving.ts';
import { solvedOf } from './useSolving.ts';

const LABEL = { width: 76, height: 18 };

const amperes = (value: number): string => formatQuantity(Number(value.toPrecision(3)), 'A');
const currentText = ({ current, hasTurns }: CircuitCurrent): string =>
  `${amperes(current)}${hasTurns ? '' : '·t'}`;
const isAtLimit = ({ current, limit = Infinity }: CircuitCurrent): boolean =>
  Math.abs(current) >= 0.999 * limit;

export function CircuitCurrents({ circuits }: { circuits: CircuitCurrent[] }): ReactNode {
  const editor = useEditor();
  return (
    <div>
      {circuits.map((circuit) => (
        <UnstyledButton
          key={circuit.coilIds[0]}
          className={classes.circuit}
          data-at-limit={isAtLimit(circuit) || undefined}
          onClick={() => editor.setState({ selection: new Set(circuit.coilIds) })}
        >
          <span>{circuit.name}</span>
          <b>{currentText(circuit)}</b>
          <small>{circuit.limit ? `of ${amperes(circuit.limit)}` : 'no limit'}</small>
          {circuit.limit && (
            <Progress
              aria-hidden
              size={3}
              transitionDuration={0}
              color={isAtLimit(circuit) ? 'red' : undefined}
              value={(100 * Math.abs(circuit.current)) / circuit.limit}
            />
          )}
        </UnstyledButton>
      ))}
    </div>
  );
}

/** Labels the first coil of each circuit with its current, where there is room. */
export function CurrentLabels(): ReactNode {
  const solved = useEditorState(solvedOf);
  const view = useEditorState((state) => state.view);
  const replica = useEditorState((state) => solved && state.replica);
  if (!solved || !replica) return null;

  const byFirstCoil = new Map(solved.circuits.map((circuit) => [circuit.coilIds[0], circuit]));
  const labels: (Pixel & { circuit: CircuitCurrent })[] = [];
  for (const shape of replica.shapes) {
    const circuit = byFirstCoil.get(shape.id);
    if (!circuit) continue;
    const { minX, maxX, minY, maxY } = footprintOf(shape).box;
    const isInboard = maxX < replica.plasmaShape.R - replica.plasmaShape.a;
    const edge = toPixel(view, { x: isInboard ? minX : maxX, y: (minY + maxY) / 2 });
    const place = {
      left: edge.left + ((isInboard ? -1 : 1) * (LABEL.width + 8)) / 2,
      top: edge.top,
    };
    const collides = labels.some(
      ({ left, top }) =>
        Math.abs(left - place.left) < LABEL.width && Math.abs(top - place.top) < LABEL.height,
    );
    if (!collides) labels.push({ ...place, circuit });
  }
  return (
    <div className={classes.labels} aria-hidden>
      {labels.map(({ circuit, left, top }) => (
        <span
          key={circuit.coilIds[0]}
          data-at-limit={isAtLimit(circuit) || undefined}
          style={{ left, top }}
        >
          {currentText(circuit)}
        </span>
      ))}
    </div>
  );
}
