import { Group, SimpleGrid, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { PIPELINE_TOOLS, type PipelineTool, pipelineToolRoutes } from '../../../contract/pipeline-tools.ts';
import { downloadUrl } from '../../api/client.ts';
import { CodeBlock, CopyText } from '../../ui/code.tsx';
import { DownloadLink } from '../../ui/DownloadLink.tsx';
import { TextLink } from '../../ui/links.tsx';
import { Panel } from '../../ui/Page.tsx';

const PURPOSES: Record<PipelineTool, string> = {
  'nmvs-portal.mjs': 'The commands practice, report, check, promote and delete-user.',
  'play-plan.mjs': 'The example client. It passes the test cases and the four checks, and you can copy its parts.',
  'github-actions.yml': 'A workflow for GitHub Actions, with the address of this portal.',
  'gitlab-ci.yml': 'A job for GitLab CI, with the address of this portal.',
};

const addressOf = (name: PipelineTool): string =>
  new URL(downloadUrl(pipelineToolRoutes.download, { params: { name } }), location.origin).href;

function firstRun(): string {
  const url = `--url ${location.origin}`;
  return [
    `curl -fsSO ${addressOf('nmvs-portal.mjs')}`,
    `curl -fsSO ${addressOf('play-plan.mjs')}`,
    `id=$(node nmvs-portal.mjs practice ${url} --for pharmacy --checks all \\`,
    '  --out plan.json --user user.json)',
    'node play-plan.mjs plan.json user.json --reports reports.json',
    `node nmvs-portal.mjs report "$id" reports.json ${url}`,
    `node nmvs-portal.mjs check "$id" ${url} --junit junit.xml`,
    `node nmvs-portal.mjs delete-user user.json ${url}`,
  ].join('\n');
}

function Tool({ name }: { name: PipelineTool }): ReactNode {
  return (
    <Stack gap={6}>
      <Group gap="xs">
        <DownloadLink href={addressOf(name)} small aria-label={`Download ${name}`}>
          {name}
        </DownloadLink>
        <CopyText text={addressOf(name)} label={`Copy address of ${name}`}>
          Copy address
        </CopyText>
      </Group>
      <Text size="sm">{PURPOSES[name]}</Text>
    </Stack>
  );
}

export function PipelineTools(): ReactNode {
  return (
    <Panel
      title="Pipeline tools"
      lead="Run the baseline test and its checks in every build, with a sandbox user for each job. The tools need only Node 20.19 or later. A pipeline can download them without a token."
    >
      <SimpleGrid cols={{ base: 1, sm: 2 }} spacing="lg">
        {PIPELINE_TOOLS.map((name) => (
          <Tool key={name} name={name} />
        ))}
      </SimpleGrid>
      <Text size="sm">
        To try them, create an API token in <TextLink to="/portal/profile">your profile</TextLink>, and put it in the
        environment variable <code>NMVS_PORTAL_TOKEN</code>. The{' '}
        <TextLink to="/portal/tutorials" search={{ chapter: '11' }}>
          pipeline tutorial
        </TextLink>{' '}
        explains each step.
      </Text>
      <CodeBlock title="A first run, in Bash" text={firstRun()} />
    </Panel>
  );
}
