import { useEffect, type RefObject } from 'react';
import { cancel, move, press, release, targetAt } from '../editor/pointer.ts';
import type { Editor, EditorState, Pointer } from '../editor/state.ts';
import { toPosition, zoomed } from '../editor/view.ts';

const ZOOM_A_WHEEL_PIXEL = 0.0015;

function cursorAt(state: EditorState, pointer: Pointer): string {
  if (state.tool.name === 'building' || state.tool.name === 'selecting') return 'crosshair';
  if (state.tool.name === 'panning' || state.tool.name === 'dragging') return 'grabbing';
  const { handle, shape } = targetAt(state, toPosition(state.view, pointer));
  if (handle?.kind !== 'resize') return handle ? 'grab' : shape ? 'move' : 'default';
  const { x, y } = handle.grip;
  return `${x === 0 ? 'ns' : y === 0 ? 'ew' : x === y ? 'nesw' : 'nwse'}-resize`;
}

/** Feeds an element's size, pointer and wheel to the editor. */
export function useGestures(surface: RefObject<HTMLElement | null>, editor: Editor): void {
  useEffect(() => {
    const element = surface.current!;
    const stop = new AbortController();
    const on = <Name extends keyof HTMLElementEventMap>(
      name: Name,
      listener: (event: HTMLElementEventMap[Name]) => void,
    ): void => element.addEventListener(name, listener, { signal: stop.signal, passive: false });

    function pointerOf(event: MouseEvent): Pointer {
      const { left, top } = element.getBoundingClientRect();
      const { shiftKey: shift, altKey: alt, metaKey: meta } = event;
      return {
        left: event.clientX - left,
        top: event.clientY - top,
        shift,
        alt,
        meta,
        middle: event.button === 1,
      };
    }

    on('pointerdown', (event) => {
      if (event.button > 1 || !event.isPrimary) return;
      event.preventDefault();
      getSelection()?.removeAllRanges();
      element.focus({ preventScroll: true });
      element.setPointerCapture(event.pointerId);
      press(editor, pointerOf(event));
    });
    on('pointermove', (event) => {
      if (!event.isPrimary) return;
      const pointer = pointerOf(event);
      move(editor, pointer);
      element.style.cursor = cursorAt(editor.getState(), pointer);
    });
    on('pointerup', () => release(editor));
    on('pointercancel', () => cancel(editor));
    on('pointerleave', () => editor.setState({ cursor: undefined }));
    on('wheel', (event) => {
      event.preventDefault();
      editor.setState(({ view }) => ({
        view: zoomed(
          view,
          view.zoom * Math.exp(-event.deltaY * ZOOM_A_WHEEL_PIXEL),
          pointerOf(event),
        ),
      }));
    });

    const sizes = new ResizeObserver(() => {
      const { clientWidth: width, clientHeight: height } = element;
      if (width > 0 && height > 0)
        editor.setState(({ view }) => ({ view: { ...view, width, height } }));
    });
    sizes.observe(element);
    return () => {
      stop.abort();
      sizes.disconnect();
    };
  }, [surface, editor]);
}
