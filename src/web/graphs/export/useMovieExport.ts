import { proxy } from 'comlink';
import { useEffect, useRef, useState } from 'react';
import type { MovieProgress, MovieRequest } from '../../../plot/export/movie/request.ts';
import { saveBlob } from '../../components/saveBlob.ts';
import { plotWorker } from '../../plots/worker.ts';

interface MovieState {
  /** The progress is set while a movie is being made. */
  progress?: MovieProgress;
  error?: string;
}

interface MovieExport extends MovieState {
  start: (request: MovieRequest) => void;
  cancel: () => void;
}

/** Has the worker make a movie, and saves it. Leaving the dialog cancels it. */
export function useMovieExport(name: string): MovieExport {
  const [state, setState] = useState<MovieState>({});
  const running = useRef<AbortController>(undefined);
  useEffect(() => () => running.current?.abort(), []);

  async function make(request: MovieRequest, signal: AbortSignal): Promise<void> {
    const onProgress = (progress: MovieProgress): boolean => {
      if (!signal.aborted) setState({ progress });
      return !signal.aborted;
    };
    onProgress({ stage: 'measuring', done: 0 });
    try {
      const movie = await plotWorker().movie(request, proxy(onProgress));
      signal.throwIfAborted();
      saveBlob(movie, `${name}.${request.format.container}`);
      setState({});
    } catch (error) {
      if (!signal.aborted) setState({ error: (error as Error).message });
    }
  }

  return {
    ...state,
    start: (request) => {
      running.current = new AbortController();
      void make(request, running.current.signal);
    },
    cancel: () => {
      running.current?.abort();
      setState({});
    },
  };
}
