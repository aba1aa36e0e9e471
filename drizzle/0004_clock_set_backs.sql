ALTER TABLE "sites" ADD COLUMN "head_at_ms" bigint DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE "sites" ADD COLUMN "set_back_seqs" jsonb DEFAULT '[]'::jsonb NOT NULL;--> statement-breakpoint
UPDATE "sites" SET
  "head_at_ms" = coalesce((SELECT "at_ms" FROM "log" WHERE "site_id" = "sites"."id" AND "seq" = "head_seq"), 0),
  "set_back_seqs" = (
    SELECT coalesce(jsonb_agg("seq" ORDER BY "seq"), '[]')
    FROM (SELECT "seq", "at_ms" - lead("at_ms") OVER (ORDER BY "seq") AS "back_ms" FROM "log" WHERE "site_id" = "sites"."id") AS "steps"
    WHERE "back_ms" > 60000
  );
