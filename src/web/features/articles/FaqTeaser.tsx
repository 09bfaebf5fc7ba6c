import { Stack } from '@mantine/core';
import type { ReactNode } from 'react';
import { articleRoutes } from '../../../contract/articles.ts';
import { useApi } from '../../api/queries.ts';
import { Loaded } from '../../ui/Loaded.tsx';
import { ButtonLink, TextLink } from '../../ui/links.tsx';
import { Panel } from '../../ui/Page.tsx';

export function FaqTeaser(): ReactNode {
  const questions = useApi(articleRoutes.searchFaq, { body: { limit: 3 } });
  return (
    <Panel
      title="Frequently asked"
      actions={
        <ButtonLink variant="default" to="/portal/faq">
          All questions
        </ButtonLink>
      }
    >
      <Stack gap="xs" align="flex-start">
        <Loaded query={questions} minor>
          {({ docs }) =>
            docs.map(({ guid, title }) => (
              <TextLink key={guid} to="/portal/faq" search={{ question: guid }}>
                {title}
              </TextLink>
            ))
          }
        </Loaded>
      </Stack>
    </Panel>
  );
}
