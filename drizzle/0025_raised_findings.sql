ALTER TABLE "findings" ADD COLUMN "archived" boolean;--> statement-breakpoint
CREATE INDEX "findings_raised" ON "findings" USING btree ("site_id","first_seq") WHERE finding ->> 'attention' is not null;--> statement-breakpoint
CREATE INDEX "findings_lately_closed" ON "findings" USING btree ("site_id","seq") WHERE not archived;