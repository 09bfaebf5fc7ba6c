import { z } from 'zod';
import { routes } from './route.ts';

export const PIPELINE_TOOLS = ['nmvs-portal.mjs', 'play-plan.mjs', 'github-actions.yml', 'gitlab-ci.yml'] as const;
export type PipelineTool = (typeof PIPELINE_TOOLS)[number];

export const pipelineToolRoutes = routes({
  download: {
    method: 'GET',
    path: '/pipeline-tools/:name',
    summary: 'A file for a pipeline: the commands, the example client, or a CI example with this portal’s address',
    access: 'public',
    params: z.object({ name: z.enum(PIPELINE_TOOLS) }),
    response: 'file',
  },
});
