import { Box, Grid, Group, NativeSelect, NavLink } from '@mantine/core';
import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { documentRoutes } from '../../../contract/documents.ts';
import { KEEP_ROWS, useApi } from '../../api/queries.ts';
import { useSandboxUsers } from '../../api/use-sandbox-users.ts';
import { Loaded } from '../../ui/Loaded.tsx';
import { ButtonLink } from '../../ui/links.tsx';
import { Page, Panel } from '../../ui/Page.tsx';
import { pageNumber, useSearchParams } from '../../ui/search-params.ts';
import { SampleUserChoice, useSampleUser } from '../credentials/SampleUserChoice.tsx';
import { ChapterText } from './ChapterText.tsx';

const PATH = '/portal/tutorials';
const searchFor = (number: number): { chapter: string } => ({ chapter: String(number) });

/** On a narrow screen, the list of links would push the chapter's text out of sight. */
function ChapterChoice({ titles, number }: { titles: string[]; number: number }): ReactNode {
  const [, setParams] = useSearchParams();
  const choices = titles.map((title, index) => ({ value: String(index + 1), label: `${index + 1}. ${title}` }));
  return (
    <>
      <NativeSelect
        hiddenFrom="md"
        label="Chapter"
        data={choices}
        value={String(number)}
        onChange={(event) => setParams({ chapter: event.currentTarget.value })}
      />
      <Box visibleFrom="md">
        {choices.map(({ label }, index) => (
          <NavLink
            key={label}
            label={label}
            active={index + 1 === number}
            variant="filled"
            bdrs={6}
            renderRoot={(props) => <Link {...props} to={PATH} search={searchFor(index + 1)} />}
          />
        ))}
      </Box>
    </>
  );
}

function Chapters({ chapters }: { chapters: { title: string; markdown: string }[] }): ReactNode {
  const [params] = useSearchParams();
  const number = Math.min(pageNumber(params.chapter), chapters.length);
  const chapter = chapters[number - 1];
  return (
    <Grid gap="lg">
      <Grid.Col span={{ base: 12, md: 3 }} component="nav" aria-label="Chapters">
        <ChapterChoice titles={chapters.map(({ title }) => title)} number={number} />
      </Grid.Col>
      <Grid.Col span={{ base: 12, md: 9 }}>
        <Panel title={`${number}. ${chapter?.title}`}>
          <ChapterText key={number} markdown={chapter?.markdown ?? ''} />
          <Group>
            {number > 1 && (
              <ButtonLink variant="default" to={PATH} search={searchFor(number - 1)}>
                Previous chapter
              </ButtonLink>
            )}
            {number < chapters.length && (
              <ButtonLink to={PATH} search={searchFor(number + 1)}>
                Next chapter
              </ButtonLink>
            )}
          </Group>
        </Panel>
      </Grid.Col>
    </Grid>
  );
}

export function TutorialsPage(): ReactNode {
  const [userId] = useSampleUser();
  const enabled = !useSandboxUsers().isPending;
  const tutorials = useApi(documentRoutes.tutorials, { query: { userId } }, { ...KEEP_ROWS, staleTime: 0, enabled });
  return (
    <Page
      title="Tutorials"
      lead="Step-by-step guides. Their requests contain your own user ID, sandbox address and packs."
      actions={<SampleUserChoice />}
    >
      <Loaded query={tutorials}>{(chapters) => <Chapters chapters={chapters} />}</Loaded>
    </Page>
  );
}
