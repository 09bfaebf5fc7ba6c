import { Box } from '@mantine/core';
import { useLocation } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { commentRoutes } from '../../../contract/comments.ts';
import { formatDate } from '../../../domain/time.ts';
import { useApi } from '../../api/queries.ts';
import { TextLink } from '../../ui/links.tsx';
import { Notice } from '../../ui/tones.tsx';

const PATH = '/portal/conversation';

/** Shown above every page, because a review stands still until its question is answered. */
export function OpenQuestions(): ReactNode {
  const questions = useApi(commentRoutes.openQuestions, {}).data ?? [];
  const isThere = useLocation().pathname === PATH;
  if (questions.length === 0 || (isThere && questions.length === 1)) return null;
  return (
    <Box component="section" className="page-width" pt="md" aria-label="Open questions">
      <Notice tone="warn" title="A reviewer is waiting for your company’s answer">
        {questions.map(({ kind, id, country, title, askedAt }) => (
          <div key={id}>
            <TextLink to={PATH} search={kind === 'BASELINE' ? { baseline: id } : { registration: country }}>
              Open the question about {title}
            </TextLink>
            , asked on {formatDate(askedAt)}
          </div>
        ))}
      </Notice>
    </Box>
  );
}
