import { Pagination, Text } from '@mantine/core';
import { IconVectorSpline, IconX } from '@tabler/icons-react';
import { Fragment, useState, type ReactNode } from 'react';
import { along } from '../../../geometry/replica/curves.ts';
import type { Shape } from '../../../model/replica/replica.ts';
import { NumberField } from '../../components/fields/NumberField.tsx';
import { IconButton } from '../../components/IconButton.tsx';
import classes from '../builder.module.css';
import { addPoint, movePoint, removePoint } from '../editor/points.ts';
import { changeShapes } from '../editor/state.ts';
import { useEditor } from '../editorContext.ts';
import { COORDINATE, shown } from './GeometryFields.tsx';

const PAGE = 8;

export function PointTable({ shape }: { shape: Shape }): ReactNode {
  const editor = useEditor();
  const { points } = shape;
  const pages = Math.ceil(points.length / PAGE);
  const [chosenPage, setPage] = useState(1);
  const page = Math.min(chosenPage, pages);
  const first = (page - 1) * PAGE;
  const { unit: _, ...range } = COORDINATE;

  return (
    <>
      <div className={classes.points}>
        {['', 'R (mm)', 'Z (mm)', '', ''].map((heading, column) => (
          <Text key={column} size="xs" fw={600}>
            {heading}
          </Text>
        ))}
        {points.slice(first, first + PAGE).map((point, row) => {
          const index = first + row;
          const next = points[(index + 1) % points.length];
          const name = `${point.isCurveControl ? 'curve point' : 'point'} ${index + 1}`;
          const place = (axis: 'x' | 'y') => ({
            value: shown(point[axis]),
            onChange: (to: number) =>
              changeShapes(
                editor,
                [movePoint(shape, index, { ...point, [axis]: to })],
                `${shape.id} ${name}`,
              ),
          });
          const shorter = removePoint(shape, index);
          return (
            <Fragment key={index}>
              <Text size="xs" c="dimmed">
                {index + 1}
              </Text>
              <NumberField size="xs" aria-label={`R of ${name}`} {...range} {...place('x')} />
              <NumberField size="xs" aria-label={`Z of ${name}`} {...range} {...place('y')} />
              {point.isCurveControl || next.isCurveControl ? (
                <Text size="xs" c="dimmed" ta="center" aria-hidden>
                  {point.isCurveControl && '⌒'}
                </Text>
              ) : (
                <IconButton
                  label={`Add a curve point after ${name}`}
                  icon={IconVectorSpline}
                  onClick={() =>
                    changeShapes(editor, [addPoint(shape, along(point, next, 0.5), true)])
                  }
                />
              )}
              <IconButton
                label={`Remove ${name}`}
                icon={IconX}
                disabled={shorter === shape}
                onClick={() => changeShapes(editor, [shorter])}
              />
            </Fragment>
          );
        })}
      </div>
      <Pagination
        size="xs"
        hideWithOnePage
        withControls={false}
        total={pages}
        value={page}
        onChange={setPage}
      />
    </>
  );
}
