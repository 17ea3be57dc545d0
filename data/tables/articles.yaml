# The columns of a table of articles. places.yaml explains the form.
- name: id
  spellings: [article_id, post_id, story_id, guid, uuid, uid]
- name: url
  spellings: [link, permalink, article_url, canonical_url, web_url, source_url, href, lien, enlace, الرابط]
- name: title
  spellings: [headline, post_title, article_title, head, titre, titel, titulo, titolo, العنوان]
- name: text
  spellings: [body, content, full_text, article_text, body_text, maintext, post_content, article_body, article, story, html, texte, texto,
    contenu, contenido, inhalt, النص, المحتوى, description, summary, abstract, excerpt, snippet]
- name: date
  spellings: [published_at, published, publication_date, publish_date, published_date, date_published, date_publish, pub_date,
    post_date_gmt, post_date, posted_at, created_at, datetime, timestamp, datum, fecha, التاريخ]
- name: modified
  spellings: [modified_at, updated_at, updated, date_modified, last_modified, post_modified_gmt, post_modified]
- name: outlet
  spellings: [publication, publisher, source, source_name, newspaper, site_name, site, journal, medio, المصدر]
- name: author
  spellings: [byline, authors, author_name, by, writer, reporter, creator, auteur, autor, الكاتب]
- name: language
  spellings: [lang, locale, langue, sprache, idioma, اللغة]
- name: status
  spellings: [post_status]
