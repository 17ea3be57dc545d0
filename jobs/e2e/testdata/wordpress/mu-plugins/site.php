<?php
add_filter('pre_http_request', fn () => new WP_Error('blocked', 'This site makes no requests.'));
add_filter('pre_wp_mail', '__return_false');

// As an SEO plugin would.
add_action('init', fn () => register_post_meta('post', 'seo_title', ['show_in_rest' => true, 'single' => true]));
