import { List, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { Panel } from '../../ui/Page.tsx';

/** This is not part of the legal text, because it must be true whatever text the operator has published. */
export function WhatReviewersSee(): ReactNode {
  return (
    <Panel title="What reviewers see">
      <Text>The reviewers of a country that you apply to see:</Text>
      <List>
        <List.Item>Your company’s details, and the name, e-mail address and role of each of its people.</List.Item>
        <List.Item>
          Your registration, baselines, comments and support requests for that country, and who has acknowledged its
          service notices.
        </List.Item>
        <List.Item>How many steps of each baseline for that country have passed, also before you submit it.</List.Item>
        <List.Item>
          After that country has accepted you, totals of all calls from your software to the sandbox: the time of the
          last call, the interface versions, and how often each error and each cause of failure occurred.
        </List.Item>
      </List>
      <Text>
        They see a single call only if you submit it with a baseline, or attach it to a support request. They do not see
        what you have registered, submitted or asked for another country. Staff can also keep internal notes about a
        review.
      </Text>
    </Panel>
  );
}
