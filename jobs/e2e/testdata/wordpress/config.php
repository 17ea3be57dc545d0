<?php
// A WordPress of a test's own, which contacts nothing. The test names its code, its database's socket and its address.
define('ABSPATH', getenv('WORDPRESS_DIR') . '/');
define('WP_CONTENT_DIR', getcwd());
define('WPMU_PLUGIN_DIR', __DIR__ . '/mu-plugins');
define('WP_HOME', getenv('WORDPRESS_HOME'));
define('WP_SITEURL', WP_HOME);
define('DB_HOST', 'localhost:' . getenv('WORDPRESS_SOCKET'));
define('DB_NAME', 'wordpress');
define('DB_USER', 'wordpress');
define('DB_PASSWORD', '');
define('DB_CHARSET', 'utf8mb4');
define('WP_HTTP_BLOCK_EXTERNAL', true);
define('DISABLE_WP_CRON', true);
define('AUTOMATIC_UPDATER_DISABLED', true);
// Application passwords need this, or HTTPS.
define('WP_ENVIRONMENT_TYPE', 'local');
$table_prefix = 'wp_';
