import { Ajv } from 'ajv';
import { readReplica } from '../../src/model/replica/read.ts';
import { newShape } from '../../src/model/replica/replica.ts';
import { replicaFileSchema } from '../../src/model/replica/schema.ts';
import { toggleBuilding } from '../../src/web/builder/editor/building.ts';
import { move, press, release } from '../../src/web/builder/editor/pointer.ts';
import { createEditor } from '../../src/web/builder/editor/state.ts';
import { toPixel } from '../../src/web/builder/editor/view.ts';

const validate = new Ajv({ allowUnionTypes: true }).compile(replicaFileSchema);
export const read = (content) => readReplica(content, validate);

/** From `[x, y]`, or `[x, y, 'curve']`. */
export const vertices = (...points) =>
  points.map(([x, y, curve]) => ({ x, y, isCurveControl: Boolean(curve) }));

export const rectangle = (x, y, width, height) =>
  vertices([x, y], [x + width, y], [x + width, y + height], [x, y + height]);

export const pairs = ({ points }) => points.map(({ x, y }) => [x, y]);

/** An editor that is driven by places in millimetres. */
export function driver(shapes = []) {
  const editor = createEditor();
  editor.setState(({ replica }) => ({ replica: { ...replica, shapes } }));
  const pointer = ([x, y], keys) => ({ ...toPixel(editor.getState().view, { x, y }), ...keys });
  const user = {
    editor,
    shapes: () => editor.getState().replica.shapes,
    selected: () =>
      user
        .shapes()
        .flatMap(({ id }, index) => (editor.getState().selection.has(id) ? [index] : [])),
    click(at, keys = {}) {
      press(editor, pointer(at, keys));
      release(editor);
    },
    hold(from, to, keys = {}) {
      press(editor, pointer(from, keys));
      move(editor, pointer(to, keys));
    },
    drag(from, to, keys = {}) {
      user.hold(from, to, keys);
      release(editor);
    },
    draw(element, ...places) {
      toggleBuilding(editor, element);
      for (const place of places) user.click(place);
    },
  };
  return user;
}

/** A small tokamak with no metadata: a vessel, a limiter, a solenoid and four shaping coils. */
export function smallMachine() {
  const coils = [
    [60, -300, 60, 600],
    [300, 460, 60, 60],
    [300, -520, 60, 60],
    [760, 200, 60, 60],
    [760, -260, 60, 60],
  ];
  return [
    newShape(
      'vessel',
      vertices([180, -400], [620, -400], [720, 0, 'curve'], [620, 400], [180, 400]),
    ),
    newShape('limiter', rectangle(220, -320, 380, 640)),
    ...coils.map((coil) => newShape('coil', rectangle(...coil))),
  ];
}
