# Runs the baseline test as a practice run, with a sandbox user for this job alone.
#
# 1. Save this file as .github/workflows/nmvs.yml.
# 2. Create an API token in your profile on the portal. Store it as the repository secret NMVS_PORTAL_TOKEN.
# 3. Replace the example client with your own software.
# 4. Give your product's name and version, and the checks that your country requires, in "Start a practice run".
name: NMVS practice run

on:
  push:
  workflow_dispatch:

permissions:
  contents: read

env:
  NMVS_PORTAL_URL: "https://portal.example"

jobs:
  practice:
    runs-on: ubuntu-latest
    # The sandbox user lasts two hours.
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v6

      - uses: actions/setup-node@v6
        with:
          node-version: 24

      # The tools and the user's key stay outside the workspace, so that no artifact or cache can hold them.
      - name: Download the tools
        id: tools
        working-directory: ${{ runner.temp }}
        run: |
          curl -fsS --retry 3 -O "$NMVS_PORTAL_URL/api/pipeline-tools/nmvs-portal.mjs"
          curl -fsS --retry 3 -O "$NMVS_PORTAL_URL/api/pipeline-tools/play-plan.mjs"

      - name: Start a practice run
        id: practice
        env:
          NMVS_PORTAL_TOKEN: ${{ secrets.NMVS_PORTAL_TOKEN }}
        run: |
          id=$(node "$RUNNER_TEMP/nmvs-portal.mjs" practice --url "$NMVS_PORTAL_URL" --for pharmacy \
            --product "My product" --product-version 1.0 --checks answers,labels,recovery,credentials \
            --out "$RUNNER_TEMP/plan.json" --user "$RUNNER_TEMP/user.json")
          echo "NMVS_RUN_ID=$id" >> "$GITHUB_ENV"

      # Replace this command. plan.json has the steps and the checks. user.json has the address, the login and the
      # certificate files. For the ANSWERS check, your software writes what it showed to reports.json.
      - name: Run the software
        run: node "$RUNNER_TEMP/play-plan.mjs" "$RUNNER_TEMP/plan.json" "$RUNNER_TEMP/user.json" --reports "$RUNNER_TEMP/reports.json"

      # Remove this step if the run has no ANSWERS check.
      - name: Report what the software showed
        if: ${{ !cancelled() && steps.practice.outcome == 'success' }}
        env:
          NMVS_PORTAL_TOKEN: ${{ secrets.NMVS_PORTAL_TOKEN }}
        run: node "$RUNNER_TEMP/nmvs-portal.mjs" report "$NMVS_RUN_ID" "$RUNNER_TEMP/reports.json" --url "$NMVS_PORTAL_URL"

      - name: Check the verdicts
        if: ${{ !cancelled() && steps.practice.outcome == 'success' }}
        env:
          NMVS_PORTAL_TOKEN: ${{ secrets.NMVS_PORTAL_TOKEN }}
        run: node "$RUNNER_TEMP/nmvs-portal.mjs" check "$NMVS_RUN_ID" --url "$NMVS_PORTAL_URL" --junit nmvs-report.xml

      # In a matrix, give each job's artifact its own name.
      - name: Keep the JUnit file
        if: ${{ !cancelled() && steps.practice.outcome == 'success' }}
        uses: actions/upload-artifact@v6
        with:
          name: nmvs-report
          path: nmvs-report.xml

      # A company can have 200 sandbox users at a time.
      - name: Delete the sandbox user
        if: ${{ always() && steps.tools.outcome == 'success' }}
        env:
          NMVS_PORTAL_TOKEN: ${{ secrets.NMVS_PORTAL_TOKEN }}
        run: node "$RUNNER_TEMP/nmvs-portal.mjs" delete-user "$RUNNER_TEMP/user.json" --url "$NMVS_PORTAL_URL"
