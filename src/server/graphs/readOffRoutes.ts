import {
  graphStatisticsSchema,
  graphValuesSchema,
  statisticsQuerySchema,
  valuesQuerySchema,
} from '../../model/api/readOff.ts';
import { route } from '../http/route.ts';
import { mappedGraph } from './mappedGraph.ts';
import { readFile } from './reading.ts';

const GRAPH = '/workspaces/:workspace_id/files/:file_id/graphs/:graph_id/';

export const getGraphStatistics = route({
  method: 'GET',
  path: `${GRAPH}statistics/`,
  summary: 'Get the mean, RMS, extremes and slope of a trace or a profile',
  description:
    "They come from every sample in the window, without the gaps. x is a trace's time, or a profile's coordinate.",
  permission: 'read',
  query: statisticsQuerySchema,
  response: graphStatisticsSchema,
  async handle({ params, query }, services) {
    const { file, request } = await mappedGraph(services, params);
    return readFile(services, file, 'statistics', { ...request, query }, params.graph_id);
  },
});

export const getGraphValues = route({
  method: 'GET',
  path: `${GRAPH}values/`,
  summary: 'Get the values of a trace or a profile at chosen places',
  description: 'A value between two samples is interpolated linearly.',
  permission: 'read',
  query: valuesQuerySchema,
  response: graphValuesSchema,
  async handle({ params, query }, services) {
    const { file, request } = await mappedGraph(services, params);
    return readFile(services, file, 'values', { ...request, query }, params.graph_id);
  },
});
