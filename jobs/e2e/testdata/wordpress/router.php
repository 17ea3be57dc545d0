<?php
// Like a web server with no rewrite rules, it knows only the home page.
if (parse_url($_SERVER['REQUEST_URI'], PHP_URL_PATH) !== '/') {
    http_response_code(404);
    exit('Not found');
}
require __DIR__ . '/config.php';
require ABSPATH . 'wp-settings.php';
wp();
