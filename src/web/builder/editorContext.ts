import { createContext, use } from 'react';
import { useStore } from 'zustand';
import { useShallow } from 'zustand/react/shallow';
import type { Shape } from '../../model/replica/replica.ts';
import { selectedShapes, type Editor, type EditorState } from './editor/state.ts';

export const EditorContext = createContext<Editor | null>(null);

export const useEditor = (): Editor => use(EditorContext)!;

export const useEditorState = <Value>(select: (state: EditorState) => Value): Value =>
  useStore(useEditor(), select);

export const useSelectedShapes = (): Shape[] => useEditorState(useShallow(selectedShapes));
