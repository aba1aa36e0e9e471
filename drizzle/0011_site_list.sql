CREATE TABLE "site_list" (
	"only" boolean PRIMARY KEY DEFAULT true NOT NULL,
	"sites" jsonb NOT NULL,
	"hash" text NOT NULL
);
--> statement-breakpoint
CREATE FUNCTION list_site(site sites) RETURNS void LANGUAGE sql AS $$
  UPDATE site_list SET
    sites = sites || jsonb_build_object('id', site.id, 'name', site.settings->>'name'),
    hash = encode(sha256(convert_to(hash || site.id, 'UTF8')), 'hex');
$$;
--> statement-breakpoint
INSERT INTO site_list (sites, hash) VALUES ('[]', '');
--> statement-breakpoint
SELECT list_site(sites) FROM sites;
--> statement-breakpoint
CREATE FUNCTION list_new_site() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  PERFORM list_site(NEW);
  RETURN NULL;
END
$$;
--> statement-breakpoint
CREATE TRIGGER listed AFTER INSERT ON sites FOR EACH ROW EXECUTE FUNCTION list_new_site();
